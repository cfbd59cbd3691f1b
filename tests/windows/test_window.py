"""What only a window on Windows has: an input method, and paths in any letter case."""

import pytest

from tests.desktop import reporting_game, until

CHAT = """
import ctypes, glfw
window = ctypes.c_void_p(glfw.get_win32_window(glfw.get_current_context()))
seen["input_method"] = bool(ctypes.windll.imm32.ImmGetContext(window))
self.chatting ^= self.isKeyJustPressed(GLFW_KEY_TAB)
seen["text"] = self.getTypedText() if self.chatting else ""
"""


def test_the_input_method_is_on_only_while_the_game_reads_text(desktop):
    desktop.play(reporting_game(CHAT, members="chatting = False"))
    desktop.wait_frames(5)
    assert not any(report["input_method"] for report in desktop.reports)
    desktop.do("key", "Tab")
    until(lambda: desktop.reports[-1]["input_method"], "the input method")
    desktop.do("type", "--delay", 300, "a한글")
    until(lambda: "".join(report["text"] for report in desktop.reports) == "a한글", "the text")
    desktop.do("key", "Tab")
    until(lambda: not desktop.reports[-1]["input_method"], "it to go off")


@pytest.mark.parametrize("start", [[], ["-m", "glsim", "run"], ["-m", "glsim", "run", "--watch"]])
def test_a_restart_runs_what_is_saved_whatever_the_case_of_the_path(desktop, start):
    folder = desktop.folder / "MyGame"
    (folder / "Lib").mkdir(parents=True)
    imports = "import os, sys\nsys.path.append(os.path.dirname(__file__).upper() + '/LIB')\n"
    game = reporting_game('seen["words"] = beside.WORD + below.WORD')
    (folder / "Main.py").write_text(f"{imports}import beside, below\n{game}")
    modules = [folder / "beside.py", folder / "Lib" / "below.py"]
    for module in modules:
        module.write_text("WORD = 'a'")
    desktop.open(*start, rf"z:{desktop.folder}\mygame\main.PY".swapcase())
    desktop.wait_frames(1)
    for module, words in zip(modules, ("ba", "bb"), strict=True):
        module.write_text("WORD = 'b'")
        if "--watch" not in start:
            desktop.do("key", "F5")
        until(lambda: desktop.reports[-1]["words"] == words, words)
    assert (desktop.quit(), desktop.errors) == (0, "")
