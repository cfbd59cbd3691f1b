import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms

from glsim.drawing.bitmaps import bitmap_of

P3_PRIMARIES = {
    b"r": (0.51512, 0.24120, -0.00105),
    b"g": (0.29198, 0.69225, 0.04189),
    b"b": (0.15710, 0.06657, 0.78407),
}
D50 = (0.9642, 1.0, 0.8249)
NO_KEY = (-1, -1, -1)


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(n * 65536)) for n in numbers)


def profile(space, tags):
    """A minimal ICC display profile."""
    tags = {b"wtpt": b"XYZ \0\0\0\0" + fixed(*D50), **tags}
    table, body = struct.pack(">I", len(tags)), b""
    for name, data in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data
    head = struct.pack(">I4x", 128 + len(table) + len(body)) + b"\4\0\0\0mntr" + space + b"XYZ "
    head += bytes(12) + b"acsp" + bytes(28) + fixed(*D50)
    return head.ljust(128, b"\0") + table + body


SRGB_CURVE = b"para\0\0\0\0\0\3\0\0" + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
P3 = profile(
    b"RGB ",
    {letter + b"XYZ": b"XYZ \0\0\0\0" + fixed(*xyz) for letter, xyz in P3_PRIMARIES.items()}
    | {letter + b"TRC": SRGB_CURVE for letter in P3_PRIMARIES},
)
LINEAR_GREY = profile(b"GRAY", {b"kTRC": b"para" + bytes(8) + fixed(1.0)})
P3_RED = (234, 51, 35)  # sRGB's (255, 0, 0)


def loaded(image, icc, kind="PNG", key=NO_KEY):
    image.save(file := io.BytesIO(), kind, icc_profile=icc, quality=100)
    return np.asarray(bitmap_of(file, key).pixels).astype(int)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "PNG"), ("RGBA", "PNG"), ("P", "PNG"), ("RGB", "JPEG"), ("RGB", "WEBP")],
)
def test_display_p3_is_converted(mode, kind):
    image = Image.new(mode, (8, 8), P3_RED)
    assert loaded(image, P3, kind)[4, 4] == pytest.approx((255, 0, 0, 255), abs=4)


@pytest.mark.parametrize(("mode", "level"), [("L", 55), ("LA", (55, 255)), ("I;16", 55 * 257)])
def test_a_grey_profile_is_applied(mode, level):
    pixels = loaded(Image.new(mode, (1, 1), level), LINEAR_GREY)
    assert pixels[0, 0] == pytest.approx((128, 128, 128, 255), abs=1)


def test_alpha_stays_and_the_key_is_the_stored_colour():
    image = Image.fromarray(np.uint8([[(*P3_RED, 128), (200, 100, 50, 255)]]))
    pixels = loaded(image, P3, key=(200, 100, 50))
    assert pixels[0, 0] == pytest.approx((128, 0, 0, 128), abs=2)
    assert not pixels[0, 1].any()


@pytest.mark.parametrize(
    "icc",
    [ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), P3[:150], LINEAR_GREY],
    ids=["sRGB", "damaged", "of another mode"],
)
def test_a_profile_that_says_nothing_new_changes_nothing(icc):
    noise = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
    assert (loaded(Image.fromarray(noise), icc)[..., :3] == noise).all()
