import unicodedata

import pytest

from glsim.support.files import find_file
from tests.desktop import not_on_windows


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "내 게임" / "Art").mkdir(parents=True)
    for name in ("car.PNG", unicodedata.normalize("NFD", "탱크.png")):
        (tmp_path / "내 게임" / "Art" / name).touch()
    return tmp_path / "내 게임"


@pytest.mark.parametrize("typed", ["Art/car.PNG", "art\\car.png", ".\\ART\\..\\art\\CAR.png"])
def test_case_and_slashes_do_not_matter(folder, typed):
    assert find_file(typed, [folder]).resolve() == folder / "Art" / "car.PNG"
    assert find_file(f"{folder}\\{typed}").resolve() == folder / "Art" / "car.PNG"


def test_hangul_from_a_mac_is_found(folder):
    assert find_file("art/탱크.png", [folder]).is_file()


def test_a_missing_file_says_where_it_was_sought(folder):
    with pytest.raises(FileNotFoundError, match=r"'Art/cars.png' in .*내 게임.*mean 'car.PNG'"):
        find_file("Art/cars.png", [folder])


@not_on_windows("two names there cannot differ only in case")
def test_an_ambiguous_name_is_not_guessed(folder):
    (folder / "Art" / "Car.png").touch()
    with pytest.raises(FileNotFoundError, match=r"'Car.png' or 'car.PNG'"):
        find_file("Art/car.png", [folder])


def test_a_name_is_found_beside_the_module_that_asks():
    assert find_file("REFERENCE\\two_balls.csv").is_file()
