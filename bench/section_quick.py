"""The wall time of configs/quick.json, with an empty kernel cache and then a filled one."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from harness import Bench, Row, progress

CONFIG = Path(__file__).resolve().parent.parent / "configs" / "quick.json"
LIMITS_S = {"empty": 60, "filled": 30}  # in running order: the first run fills the cache
CACHE_VARIABLES = ("POCL_CACHE_DIR", "NEO_CACHE_DIR", "CUDA_CACHE_PATH")
MOST_ROUNDS = 3  # a run this long averages out most noise by itself


def measure(bench: Bench) -> Iterator[Row]:
    times_s: dict[str, list[float]] = {state: [] for state in LIMITS_S}
    rounds = min(bench.rounds, MOST_ROUNDS)
    for done in range(rounds):
        progress(f"quick: round {done + 1} of {rounds}")
        with tempfile.TemporaryDirectory() as cache:
            for state in LIMITS_S:
                started_s = time.perf_counter()
                bench.run(CONFIG, environment=dict.fromkeys(CACHE_VARIABLES, cache))
                times_s[state].append(time.perf_counter() - started_s)
    for state, limit_s in LIMITS_S.items():
        time_s = median(times_s[state])
        yield Row(f"quick.json, {state} kernel cache / limit", f"{time_s:.1f} s", f"{limit_s} s",
                  limit_s / time_s, least_ratio=1)
