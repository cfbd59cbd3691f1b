import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import glsim
from glsim import examples
from glsim.running.program_state import current_state
from glsim.viewer.controls import HELP
from tests.desktop import environment

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
DESIGN = PAGES[ROOT / "docs" / "design.md"]
SNIPPETS = [
    pytest.param(code, id=f"{path.stem}-{index}")
    for path, text in PAGES.items()
    for index, code in enumerate(re.findall(r"^```python\n(.*?)^```", text, re.M | re.S))
]


def glsim_command(*arguments, folder=None):
    command = [sys.executable, "-m", "glsim", *arguments]
    return subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True)


@pytest.mark.parametrize("code", SNIPPETS)
def test_a_snippet_runs(code, tmp_path):
    shutil.copytree(ROOT / "glsim" / "examples" / "assets", tmp_path, dirs_exist_ok=True)
    # As in a notebook, for the snippet that calls animate().
    notebook = "import IPython.display\n" if "animate(" in code else ""
    (tmp_path / "snippet.py").write_text(notebook + code, encoding="utf-8")
    done = glsim_command("run", "snippet.py", "--headless", "--frames", "30", folder=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "warning" not in done.stderr


def test_the_reference_has_every_public_name():
    names = {name for name in glsim.__all__ if not name.startswith("GLFW_")}
    for owner in (glsim.Game2D, glsim.Headless, glsim.SoundEngine, glsim.Timer):
        names |= {name for name in vars(owner) if not name.startswith("_")}
    assert names - set(re.findall(r"\w+", PAGES[ROOT / "docs" / "api.md"])) == set()


def test_the_viewers_page_has_every_option_and_key():
    page = PAGES[ROOT / "docs" / "viewer.md"]
    options = set(re.findall(r"--[a-z-]+", glsim_command("run", "--help").stdout)) - {"--help"}
    assert [word for word in [*options, *dict(HELP)] if word not in page] == []


def test_the_design_page_lists_a_programs_whole_state():
    rows = re.findall(r"^\| (?:Each program|Shared until).*\| (.*) \|$", DESIGN, re.M)
    assert set(", ".join(rows).split(", ")) == set(current_state())


def test_the_readmes_python_is_from_two_balls():
    source = examples.path_of("two_balls").read_text(encoding="utf-8")
    _, *lines = re.findall(r"│ +(.+)", PAGES[ROOT / "README.md"])
    assert len(lines) >= 10
    assert set(lines) <= {line.strip() for line in source.splitlines()}


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    for path, text in PAGES.items():
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.S)
        for link, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', prose):
            target = path.parent / (link or path.name)
            assert target.exists(), f"{path.name}: {link}"
            assert not anchor or anchor in anchors_of(target), f"{path.name}: {link}#{anchor}"
