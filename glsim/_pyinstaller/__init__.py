"""Tells PyInstaller, through an entry point, how to freeze a glsim game."""

from pathlib import Path


def hook_dirs() -> list[str]:
    return [str(Path(__file__).parent)]
