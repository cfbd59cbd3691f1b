"""PyInstaller runs this when a program imports glsim."""

from pathlib import Path
from typing import Any

from PyInstaller.utils import hooks  # type: ignore[import-untyped, unused-ignore]

from glsim._pyinstaller.assets import named_media, vague_names
from glsim.support.compiled import PACKAGE, binary_path

# A wheel has the shaders inside the package, and a checkout has them beside it.
_SHADERS = next(path for path in (PACKAGE / "shaders", PACKAGE.parent / "shaders") if path.exists())

datas = [(str(_SHADERS), "glsim/shaders")]
datas += hooks.collect_data_files("glsim", includes=["**/*.pxd"])
binaries = hooks.collect_dynamic_libs("glfw")
if binary_path().exists():
    binaries.append((str(binary_path()), "glsim"))
hiddenimports = [
    "_cffi_backend",  # for miniaudio
    *hooks.collect_submodules("glcontext"),
    *hooks.collect_submodules("moderngl_window.context.glfw"),
]
# Only glsim's own imports are cut: a game that imports av gets it. The porter and numba need no
# entry, as nothing but the command line and glsim.physics imports them.
excludedimports = ["av"]
# The compiled core is found by a checksum of its .py and .pxd files, and numba caches what it
# compiles only if it can see the source.
module_collection_mode = "pyz+py"


def hook(api: Any) -> None:
    for script in api.analysis.inputs:
        folder = Path(script).resolve().parent
        sources = [Path(script).resolve(), *_modules_in(folder, api.module_graph)]
        for file in sorted(named_media(folder, sources)):
            hooks.logger.info("glsim: packing %s", file.relative_to(folder))
            api.add_datas([(str(file), str(file.parent.relative_to(folder)))])
        for name in vague_names(sources):
            hooks.logger.warning("glsim: no file is packed for %s: add them with --add-data", name)


def _modules_in(folder: Path, graph: Any) -> list[Path]:
    """Return the game's own modules, but not those of a virtual environment in its folder."""
    found = []
    for module in graph.iter_graph():
        file, top = Path(module.filename or "").resolve(), module.identifier.partition(".")[0]
        is_own = file == folder / f"{top}.py" or file.is_relative_to(folder / top)
        if is_own and file.suffix == ".py" and top != "glsim":
            found.append(file)
    return found
