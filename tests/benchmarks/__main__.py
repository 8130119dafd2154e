"""Run the benchmarks: ``python -m tests.benchmarks [NAME ...]``. Every ratio comes from one run."""

import sys
from importlib import import_module

NAMES = ("indices", "sweeps", "yardstick", "profiles", "course", "command", "features", "app", "classroom", "site")

print("| work | dbviz | baseline | dbviz ÷ baseline |\n|---|--:|--:|--:|")
for name in sys.argv[1:] or NAMES:
    for row in import_module(f"tests.benchmarks.{name}").rows():
        ours, baseline = (f"{value * 1000:,.{2 if value < 0.01 else 0}f} ms" for value in (row.ours, row.baseline))
        print(f"| {row.work} | {ours} | {baseline} | {row.ours / row.baseline:.3g} |", flush=True)
