"""A second Python that replays the run, so that looking at the past cannot touch the present."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from typing import Any

from glsim.rewind.jobs import Job, Refusal

# It takes this process's search path first, since that is how glsim was found.
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from glsim.running.inspected_program import main; main()"
)
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_END = object()


class ChildProcess:
    """Does one job, and gives its answers as they come."""

    def __init__(self, job: Job, search_path: list[str], environment: Any, *rest: object) -> None:
        self.job, self.finished = job, False
        self._answers: queue.Queue[object] = queue.Queue()
        request = pickle.dumps(search_path) + pickle.dumps((job, *rest))
        debugger: Any = sys.modules.get("pydevd")  # It would attach to the child, and stop it.
        with debugger.skip_subprocess_arg_patch() if debugger else nullcontext():
            self._process = subprocess.Popen(
                [sys.executable, "-B", "-P", "-X", f"utf8={sys.flags.utf8_mode}", "-c", _START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**(environment or os.environ), "MPLBACKEND": "Agg"},
                creationflags=_NO_CONSOLE,
            )
        self._thread = threading.Thread(target=self._talk, args=(request,), daemon=True)
        self._thread.start()

    def _talk(self, request: bytes) -> None:
        assert self._process.stdin and self._process.stdout
        try:
            with self._process.stdin as pipe:
                pipe.write(request)
            while (answer := pickle.load(self._process.stdout)) is not None:
                self._answers.put(answer)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._answers.put(Refusal("its replay stopped unexpectedly"))
        self._answers.put(_END)

    def answers(self, patience: float = 0.0) -> Iterator[object]:
        """Yield the new answers, waiting up to `patience` seconds for each."""
        with suppress(queue.Empty):
            while not self.finished:
                answer = self._answers.get(timeout=patience)
                if answer is _END:
                    self.close()
                else:
                    yield answer

    def close(self) -> None:
        self.finished = True
        self._process.kill()
        self._thread.join()
        self._process.wait()
        assert self._process.stdout
        self._process.stdout.close()
