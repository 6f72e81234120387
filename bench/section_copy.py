"""Tuned row_major on a buffer, against clpeak's best global bandwidth."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import count

from harness import Bench, BenchError, Row, output_of

SIZES = ("4096x2048", "4093x2047")
NO_SUCH_DEVICE = 9999


def clpeak(platform: int, device: int, may_fail: bool = False) -> str:
    return output_of("clpeak", "--platform", platform, "--device", device, "--global-bandwidth",
                     "--use-event-timer", may_fail=may_fail)


def field(name: str, text: str) -> str:
    found = re.search(rf"^\s*{name}: (.*)$", text, re.MULTILINE)
    return found[1].strip() if found else ""


def find_platform(name: str) -> int:
    """clpeak counts, and fails on, platforms without devices, which tilelab does not list."""
    for platform in count():
        # Asked for a device that is not there, clpeak names the platform and measures nothing.
        found = field("Platform", clpeak(platform, NO_SUCH_DEVICE, may_fail=True))
        if found == name.strip():
            return platform
        if not found:
            break
    raise BenchError(f"clpeak does not list the platform '{name}'")


def index_in_platform(bench: Bench) -> int:
    devices = json.loads(output_of(bench.build / "tilelab", "devices", "--json"))
    return sum(device["platform"] == bench.device["platform"]
               for device in devices[:bench.device["index"]])


def clpeak_gbps(bench: Bench, platform: int, device: int) -> float:
    text = clpeak(platform, device)
    bench.require_same_device("clpeak", field("Device", text))
    figures_gbps = re.findall(r"^\s*float\d*\s*: ([\d.]+)$", text, re.MULTILINE)
    if not figures_gbps:
        raise BenchError(f"clpeak gave no bandwidth:\n{text}")
    return max(map(float, figures_gbps))


def our_gbps(bench: Bench, size: str) -> float:
    return float(bench.results("row_major", "buffer", "--size", size)[0]["gbps"])


def measure(bench: Bench) -> Iterator[Row]:
    peer = partial(clpeak_gbps, bench, find_platform(bench.device["platform"]),
                   index_in_platform(bench))
    peer_gbps, *ours_gbps = bench.medians_in_turn(
        "copy", peer, *(partial(our_gbps, bench, size) for size in SIZES))
    for size, gbps in zip(SIZES, ours_gbps):
        yield Row(f"buffer row_major {size} / clpeak", f"{gbps:.1f} GB/s", f"{peer_gbps:.1f} GB/s",
                  gbps / peer_gbps, least_ratio=1)
