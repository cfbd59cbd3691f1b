"""Print the benchmark tables: python -m tests.benchmarks [GROUP ...]"""

import subprocess
import sys

GROUPS = ("core", "shapes", "drawing", "window", "physics")

for group in sys.argv[1:] or GROUPS:
    if group not in GROUPS:
        sys.exit(f"there is no benchmark '{group}': choose from {', '.join(GROUPS)}")
    print(f"\n## {group.capitalize()}\n", flush=True)
    # A process each, so that one group's contexts and threads do not slow the next.
    program = f"from tests.benchmarks.{group} import report; print(report())"
    subprocess.run([sys.executable, "-c", program], check=True)
