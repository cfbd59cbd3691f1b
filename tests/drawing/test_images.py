import numpy as np
import pytest
from PIL import Image

from glsim import *
from glsim.hosts.offscreen import offscreen
from tests.pictures import difference, picture

GREYS = np.uint8([[0, 60, 120, 180, 240], [30, 90, 150, 210, 250], [255, 5, 15, 25, 35]])
BLOCKS = np.kron(GREYS, np.ones((7, 7), np.uint8))  # 35x21: an odd width, and no symmetry


def shown(image, size=(35, 21)):
    def draw():
        scale(2, 2)
        image.draw()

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
    with pytest.raises(FileNotFoundError, match=r"cannot find 'nothing\.png' in /"):
        ImageObject().init("nothing.png")
    with pytest.raises(ValueError, match=r"call init\(filename\)"):
        ImageObject().draw()
