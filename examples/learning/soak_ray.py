"""Spreads a soak's seeds over Ray, and prints the lines that one machine would. Other flags go to `fachoda soak`:

python3 soak_ray.py --seeds 1..1000 --killemall --drone 90 > sweep.jsonl
"""

import argparse
import subprocess
import sys

import ray


def soak(seeds: range, flags: list[str]) -> "subprocess.CompletedProcess[str]":
    words = ["soak", "--json", "--threads=1", f"--seeds={seeds[0]}..{seeds[-1]}", *flags]
    return subprocess.run([sys.executable, "-m", "fachoda", *words], capture_output=True, text=True, check=False)


parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
parser.add_argument("--seeds", required=True, metavar="A..B")
parser.add_argument("--block", type=int, default=5, help="seeds in each of Ray's tasks")
args, flags = parser.parse_known_args()
first, _, last = args.seeds.partition("..")
seeds = range(int(first), int(last or first) + 1)

# Ray's own messages would get among the results.
ray.init(log_to_driver=False)
remote = ray.remote(soak)
blocks = [remote.remote(seeds[start : start + args.block], flags) for start in range(0, len(seeds), args.block)]
code = 0
for block in blocks:
    result = ray.get(block)
    print(result.stdout, end="", flush=True)
    print(result.stderr, end="", file=sys.stderr)
    code = code or result.returncode
sys.exit(code)
