import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from glsim import *
from glsim.hosts.offscreen import offscreen
from tests.pictures import difference, picture, recorded

GREYS = np.uint8([[0, 60, 120, 180, 240], [30, 90, 150, 210, 250], [255, 5, 15, 25, 35]])
BLOCKS = np.kron(GREYS, np.ones((7, 7), np.uint8))  # 35x21: an odd width, and no symmetry


def shown(image, size=(35, 21), color=None):
    def draw():
        scale(2, 2)
        image.draw(color)

    return picture(draw, size)


@pytest.mark.parametrize(
    "name",
    ["RGB.bmp", "P.bmp", "RGBA.png", "P.png", "L.png", "LA.png", "16.png", "L.gif", "RGB.tga"],
)
def test_each_format_is_drawn_upright_pixel_for_pixel(name, tmp_path):
    mode, path = name.partition(".")[0], tmp_path / f"그림 {name}"
    source = Image.fromarray(BLOCKS.astype(np.uint16) * 257 if mode == "16" else BLOCKS)
    (source if mode == "16" else source.convert(mode)).save(path)
    image = ImageObject(str(path).upper())
    assert image.ratio == 35 / 21
    assert difference(shown(image), BLOCKS[..., None]) <= 1


def test_a_photo_is_turned_as_its_exif_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(BLOCKS)).save(tmp_path / "photo.jpg", exif=exif, quality=100)
    assert difference(shown(ImageObject(tmp_path / "photo.jpg")), BLOCKS[..., None]) <= 3


@pytest.mark.parametrize("size", [(200, 200), (7, 7)])
def test_a_keyed_colour_leaves_no_fringe(size, tmp_path):
    pixels = np.full((32, 32, 3), (255, 0, 255), np.uint8)
    pixels[9:22, 9:22] = 255
    Image.fromarray(pixels).save(tmp_path / "keyed.bmp")
    assert shown(ImageObject(tmp_path / "keyed.bmp", 255, 0, 255), size).min() >= 254


def test_fine_detail_averages_out_when_small(tmp_path):
    Image.fromarray(np.indices((1000, 1000)).sum(axis=0) % 2 == 0).save(tmp_path / "checks.png")
    assert difference(shown(ImageObject(tmp_path / "checks.png"), (37, 37)), 128) <= 4


def test_many_images_keep_call_order_with_shapes_in_one_draw_call(tmp_path):
    for index in range(20):
        Image.new("RGB", (8, 8), (index, 0, 0)).save(tmp_path / f"{index}.png")
    images = [ImageObject(tmp_path / f"{index}.png") for index in range(20)]

    def draw():
        scale(2, 2)
        for image in images:
            image.draw()
            translate(0.025, 0)
            drawFilledSquare(RGB(0, 99, 0), 1)
            translate(0.025, 0)

    row = picture(draw, (80, 80))[40]
    assert offscreen().renderer.draw_calls == 1
    assert row[0::4].tolist() == [[index, 0, 0] for index in range(20)]
    assert (row[2::4] == (0, 99, 0)).all()


def test_bad_files_raise_at_the_call_that_loads_them(tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
    for suffix in ("png", "jpg", "bmp"):
        path = tmp_path / f"cut.{suffix}"
        Image.fromarray(noise).save(path)
        for kept in (path.stat().st_size // 2, 20, 0):
            path.write_bytes(path.read_bytes()[:kept])
            with pytest.raises(ValueError, match=f"cannot read the picture .*cut.{suffix}"):
                ImageObject(path)
    Image.new("1", (8193, 1)).save(tmp_path / "wide.png")
    with pytest.raises(ValueError, match=r"8193x1.*at most 8192"):
        ImageObject(tmp_path / "wide.png")
    with pytest.raises(FileNotFoundError, match=r"cannot find 'nothing\.png' in "):
        ImageObject().init("nothing.png")
    with pytest.raises(ValueError, match=r"call init\(filename\)"):
        ImageObject().draw()


COLORED = np.dstack([BLOCKS, BLOCKS[::-1], 255 - BLOCKS])


def saved(pixels):
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return file  # Its position is still at the end.


@pytest.mark.parametrize("pixels", [BLOCKS, COLORED, np.dstack([COLORED, BLOCKS[:, ::-1]])])
@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        np.int64,
        np.ndarray.tolist,
        np.atleast_3d,
        lambda pixels: pixels / 255,
        lambda pixels: (pixels / 255).astype(">f2"),
        lambda pixels: np.repeat(pixels, 2, axis=1)[:, ::2],
        Image.fromarray,
        saved,
        lambda pixels: Image.open(saved(pixels)),
    ],
)
def test_every_source_gives_the_same_picture(pixels, convert, capsys):
    rgba = np.asarray(Image.fromarray(pixels).convert("RGBA")) / 255
    on_white = 255 * (rgba[..., :3] * rgba[..., 3:] + 1 - rgba[..., 3:])
    assert difference(shown(ImageObject(convert(pixels))), on_white) <= 1.5
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("row", "expected", "warning"),
    [
        ([True, False, True], [255, 0, 255], ""),
        ([-0.1, 0.5, 1.1], [0, 128, 255], ""),
        ([-1, 7, 256], [0, 7, 255], ""),
        ([0.0, 100.0, 255.0], [0, 255, 255], "floats from 0 to 1"),
        ([0, 1, 0], [0, 1, 0], "astype(float)"),
        ([np.nan, 0.0, -np.inf], [255, 0, 255], "NaN or inf"),
    ],
)
def test_an_arrays_odd_values_are_clamped_or_explained(row, expected, warning, capsys):
    image = ImageObject(np.array([row]))
    told = capsys.readouterr().err
    assert warning in told and told.count("\n") == bool(warning)
    assert shown(image, (3, 1))[0, :, 0].tolist() == expected


def test_a_picture_is_a_copy_with_a_fingerprint_of_its_pixels():
    def asset(source):
        return recorded(ImageObject(source).draw).assets[0]

    pixels = np.dstack([COLORED, np.full_like(BLOCKS, 255)])
    pillow = Image.fromarray(pixels.copy())
    images, before = [ImageObject(pixels), ImageObject(pillow)], asset(pixels)
    pixels[0, 0, 0] += 1
    pillow.paste(0, (0, 0, 9, 9))
    assert [difference(shown(image), COLORED) for image in images] == [0, 0]
    assert before.fingerprint == asset(saved(COLORED)).fingerprint != asset(pixels).fingerprint
    assert asset(np.zeros((2, 3))).fingerprint != asset(np.zeros((3, 2))).fingerprint


def test_a_new_picture_in_every_frame_keeps_the_textures_bounded():
    atlas = offscreen().renderer._atlas
    for level in range(2, 62):
        assert (shown(ImageObject(np.full((600, 600), level, np.uint8)), (400, 400)) == level).all()
        assert atlas.nbytes <= 64 << 20


@pytest.mark.parametrize("size", [(35, 21), (40, 24), (160, 96), (25, 15)])
def test_pixel_art_stays_crisp(size):
    expected = Image.fromarray(GREYS).resize(size, Image.Resampling.NEAREST)
    assert (shown(ImageObject(GREYS, smooth=False), size)[..., 0] == expected).all()
    assert len(np.unique(shown(ImageObject(GREYS), size))) > GREYS.size


def test_pixel_art_has_straight_edges_where_they_cross_pixel_centres():
    board = ImageObject(np.indices((8, 8))[1] % 2 == 0, smooth=False)
    rows = picture(lambda: (translate(0.005, 0), scale(1.6, 1.6), board.draw()))[21:179, 21:179]
    assert (rows == rows[0]).all()


@pytest.mark.parametrize("smooth", [True, False])
@pytest.mark.parametrize("size", [(2, 2), (7, 7), (99, 99)])
def test_a_region_shows_nothing_of_its_neighbours(size, smooth):
    sheet = ImageObject(BLOCKS, smooth=smooth)
    for row, column in [(0, 0), (1, 3), (2, 4)]:
        tile = sheet.region(7 * column, 7 * row, 7, 7)
        assert (shown(tile, size) == GREYS[row, column]).all()


def test_a_region_of_a_region_keeps_its_shape_and_crispness_and_is_cut_once():
    sheet = ImageObject(smooth=False)
    sheet.init(GREYS)
    part = sheet.region(1, 1, 4, 2).region(1.0, np.int64(0), 3, 2)
    assert part.ratio == 1.5
    assert difference(shown(part, (21, 14)), BLOCKS[7:, 14:, None]) == 0
    assert len(recorded(lambda: [sheet.region(0, 0, 2, 2).draw() for _ in range(9)]).assets) == 1


def test_a_colour_tints_and_fades():
    tinted = shown(ImageObject(COLORED), color=RGB(1.0, 0.5, 0.0, 0.25))
    assert difference(tinted, COLORED * [0.25, 0.125, 0.0] + 0.75 * 255) <= 1.5


def png(depth, channels, samples, transparent):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    bits = "".join(f"{sample:0{depth}b}" * channels for sample in samples)
    row = int(bits, 2).to_bytes(len(bits) // 8)
    chunks = [
        b"IHDR" + struct.pack(">IIBB3x", len(samples), 1, depth, channels - 1),
        b"tRNS" + transparent.to_bytes(2) * channels,
        b"IDAT" + zlib.compress(b"\0" + row),
        b"IEND",
    ]
    return io.BytesIO(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))


@pytest.mark.parametrize("opened", [lambda file: file, Image.open])
@pytest.mark.parametrize(
    ("depth", "channels"), [(1, 1), (2, 1), (4, 1), (8, 1), (16, 1), (8, 3), (16, 3)]
)
def test_a_png_of_any_depth_is_transparent_where_it_says(depth, channels, opened):
    top = 2**depth - 1
    samples = [0, top, top // 3, top * 2 // 3, top // 5, 0, top, top // 2]
    for transparent in set(samples):
        image = ImageObject(opened(png(depth, channels, samples, transparent)))
        alpha = np.asarray(recorded(image.draw).assets[0].pixels)[0, :, 3]
        assert alpha.tolist() == [0 if sample == transparent else 255 for sample in samples]


def closed():
    with saved(BLOCKS) as file:
        return file


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ImageObject(np.zeros((3, 8, 8))), r"\(height, width, 4\), not \(3, 8, 8\)"),
        (lambda: ImageObject(np.zeros(5)), r"not \(5,\)"),
        (lambda: ImageObject(np.zeros((0, 5))), "5x0: make it at least 1"),
        (lambda: ImageObject(np.broadcast_to(0.0, (9, 10**9))), "at most 8192"),
        (lambda: ImageObject(Image.new("L", (0, 0))), "0x0"),
        (lambda: ImageObject(np.zeros((2, 2), complex)), "an array of numbers"),
        (lambda: ImageObject([[1, 2], [3]]), "an array of numbers"),
        (lambda: ImageObject(7), "a file's name, .* not 7"),
        (lambda: ImageObject(io.StringIO()), '"rb"'),
        (lambda: ImageObject(closed()), "is closed"),
        (lambda: ImageObject(io.BytesIO(b"text")), "cannot read the picture"),
        (lambda: ImageObject(BLOCKS).region(30, 0, 7, 7), r"7x7 .*\(30, 0\).* 35x21"),
        (lambda: ImageObject(BLOCKS).region(0, -1, 7, 7), "no part"),
        (lambda: ImageObject(BLOCKS).region(0, 0, 7, 0), "no part"),
        (lambda: ImageObject(BLOCKS).region(0, 0, 0.5, 1), "whole numbers"),
        (lambda: ImageObject(BLOCKS).draw(0.5), "color must be a colour"),
    ],
)
def test_a_wrong_argument_is_named_with_its_cure(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
