import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.port.generators.judging import KINDS, judge, true_outputs

BATCH = 250

parser = argparse.ArgumentParser(description="Compare generated programs' ports with g++.")
parser.add_argument("count", type=int)
parser.add_argument("--first", type=int, default=0, help="the first seed")
args = parser.parse_args()

verdicts = Counter()
every_seed = range(args.first, args.first + args.count)
with tempfile.TemporaryDirectory() as scratch:
    for seeds in (every_seed[start : start + BATCH] for start in range(0, args.count, BATCH)):
        programs = [KINDS[seed % len(KINDS)](seed).program() for seed in seeds]
        outputs = true_outputs(programs, Path(scratch))
        for seed, program, expected in zip(seeds, programs, outputs, strict=True):
            verdict, reason = judge(program, expected, Path(scratch))
            verdicts[verdict] += 1
            if reason:
                print(f"{seed} {verdict}: {reason}", flush=True)
        print(f"after {verdicts.total()}: {dict(verdicts)}", flush=True)
sys.exit("wrong" in verdicts)
