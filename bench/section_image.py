"""Tuned kernels on an image, against the best single-purpose kernel in image_peer.c."""

import json
from collections.abc import Iterator

from harness import Bench, Json, Row, format_ms, output_of, progress

WORKLOADS = ("row_major", "vertical")
WIDTH_PX, HEIGHT_PX = 4096, 2048
MOST_TIME_RATIO = 1.1


def compare(bench: Bench, workload: str) -> Row:
    size = f"{WIDTH_PX}x{HEIGHT_PX}"
    what = f"image {workload} {size}"

    def ours() -> Json:
        return bench.results(workload, "image", "--size", size, "--cache", "cold")[0]

    progress(f"{what}: searching for the best peer")
    evict_B = ours()["evict_bytes"]

    def peer(*variant: int) -> Json:
        result: Json = json.loads(output_of(
            bench.build / "bench" / "image_peer", bench.device["index"], workload, WIDTH_PX,
            HEIGHT_PX, evict_B, *variant))
        bench.require_same_device("image_peer", result["device"])
        return result

    winner = peer()
    ours_ns, peer_ns = bench.medians_in_turn(
        what, lambda: float(ours()["median_ns"]),
        lambda: float(peer(winner["variant"])["median_ns"]))
    return Row(f"{what} / hand-written", format_ms(ours_ns), format_ms(peer_ns), peer_ns / ours_ns,
               least_ratio=1 / MOST_TIME_RATIO, note=f"the peer is {winner['description']}")


def measure(bench: Bench) -> Iterator[Row]:
    for workload in WORKLOADS:
        yield compare(bench, workload)
