import pytest

from tests.port.programs import Workshop


@pytest.fixture
def workshop(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Workshop(tmp_path, capsys)
