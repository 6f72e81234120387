"""The lab's best storage against OpenCV's OpenCL path, by wall clock, with warm caches."""

import importlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median, mode
from typing import Any

import numpy

from harness import Bench, BenchError, Row, format_ms

# Imported by name because only some versions of OpenCV come with type stubs.
cv2: Any = importlib.import_module("cv2")
Picture = Any  # a numpy array, which OpenCV processes on the host, or a UMat

SIZES_PX = ((3840, 2160), (3833, 2157))
STORAGES = "buffer,image,tiled:y,tiled:tile4"
ANGLE_DEGREES = 30  # tilelab's default
WARM_UP_COUNT = 3
SAMPLE_COUNT = 15
LEAST_MEAN_RATIO = 3


@dataclass(frozen=True)
class Operation:
    workload: str
    apply: Callable[[Picture, Picture], Picture]  # (source, output or None) -> output
    tolerance: int = 0  # between OpenCV's pixels and tilelab's, in 8-bit steps
    on_host: Callable[[Picture, Picture], Picture] | None = None  # a faster way, if there is one


def operations(width_px: int, height_px: int) -> list[Operation]:
    centre = ((width_px - 1) / 2, (height_px - 1) / 2)
    clockwise = cv2.getRotationMatrix2D(centre, -ANGLE_DEGREES, 1)
    return [
        Operation("vertical", lambda source, output: cv2.transpose(source, dst=output)),
        Operation("rotate90", lambda source, output: cv2.rotate(
            source, cv2.ROTATE_90_CLOCKWISE, dst=output)),
        Operation("box3", lambda source, output: cv2.blur(
            source, (3, 3), dst=output, borderType=cv2.BORDER_REPLICATE), tolerance=1),
        # The border is black because OpenCV has no OpenCL kernel for a replicated one here.
        # It rounds positions to 1/32 pixel, which on noise costs up to 255/64 on each axis.
        Operation("rotate", lambda source, output: cv2.warpAffine(
            source, clockwise, (width_px, height_px), dst=output, flags=cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_CONSTANT), tolerance=10,
            on_host=lambda source, output: cv2.warpAffine(
                source, clockwise, (width_px, height_px), dst=output, flags=cv2.INTER_LINEAR,
                borderMode=cv2.BORDER_REPLICATE)),
    ]


def open_device(bench: Bench) -> None:
    kind = {"cpu": "CPU", "gpu": "GPU"}.get(bench.device["type"], "ALL")
    # OpenCV splits the variable at colons, and matches parts of names.
    parts = (bench.device["platform"], kind, bench.device["name"])
    os.environ["OPENCV_OPENCL_DEVICE"] = ":".join(part.split(":")[0] for part in parts)
    cv2.ocl.setUseOpenCL(True)
    if not cv2.ocl.useOpenCL():
        raise BenchError(f"OpenCV cannot use OpenCL on '{bench.device['name']}'")
    bench.require_same_device("OpenCV", cv2.ocl.Device_getDefault().name())
    # Keeps host code on this thread, where require_opencl sees it. OpenCL is not affected.
    cv2.setNumThreads(0)


def median_ns(call: Callable[[], object], clock_ns: Callable[[], int]) -> float:
    samples_ns = []
    for _ in range(WARM_UP_COUNT + SAMPLE_COUNT):
        started_ns = clock_ns()
        call()
        samples_ns.append(clock_ns() - started_ns)
        cv2.ocl.finish()
    return median(samples_ns[WARM_UP_COUNT:])


def require_opencl(workload: str, enqueue: Callable[[], object],
                   on_host: Callable[[], object]) -> None:
    """OpenCV falls back to host code silently, but that costs this thread far more than
    enqueueing a kernel does."""
    if median_ns(enqueue, time.thread_time_ns) > median_ns(on_host, time.thread_time_ns) / 2:
        raise BenchError(f"OpenCV ran {workload} on the host, not through OpenCL")


def untouched_by_black_border(operation: Operation, source: Picture) -> Picture:
    """A mask of the output: where a white source stays white, less a pixel for rounding."""
    white = operation.apply(numpy.full_like(source, 255), None)
    return cv2.erode(cv2.inRange(white, (255,) * 4, (255,) * 4), None)


def require_same_pixels(bench: Bench, operation: Operation, source: Picture,
                        theirs: Picture) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source_file = Path(folder, "source.png")
        if not cv2.imwrite(str(source_file), source):
            raise BenchError(f"cannot write {source_file}")
        result = bench.results(operation.workload, "buffer", "--input", source_file, "--tune",
                               "false", "--cache", "warm", "--dump", folder)[0]
        ours = cv2.imread(result["output_file"], cv2.IMREAD_UNCHANGED)
    if ours is None or ours.shape != theirs.shape:
        raise BenchError(f"{operation.workload}: tilelab's output does not have OpenCV's shape")
    difference = cv2.norm(ours, theirs, cv2.NORM_INF, untouched_by_black_border(operation, source))
    if difference > operation.tolerance:
        raise BenchError(f"{operation.workload}: tilelab and OpenCV differ by {difference:.0f}, "
                         f"and {operation.tolerance} is allowed")


def compare(bench: Bench, operation: Operation, source: Picture, size: str) -> list[Row]:
    """The row against OpenCV's OpenCL path, then any against its host code."""
    host_output = operation.apply(source, None)
    device_source, device_output = cv2.UMat(source), cv2.UMat(numpy.zeros_like(host_output))
    best_storages: list[str] = []

    def enqueue() -> None:
        operation.apply(device_source, device_output)

    def enqueue_and_wait() -> None:
        enqueue()
        cv2.ocl.finish()

    def our_wall_ns() -> float:
        results = bench.results(operation.workload, STORAGES, "--size", size, "--cache", "warm")
        best = min(results, key=lambda result: float(result["wall_ns"]))
        best_storages.append(best["storage"])
        return float(best["wall_ns"])

    def host_wall_ns() -> float:
        on_host = operation.on_host or operation.apply
        cv2.setNumThreads(-1)
        wall_ns = median_ns(lambda: on_host(source, host_output), time.perf_counter_ns)
        cv2.setNumThreads(0)
        return wall_ns

    peers = {"OpenCV": lambda: median_ns(enqueue_and_wait, time.perf_counter_ns)}
    if operation.on_host:
        peers["OpenCV's host code"] = host_wall_ns
    require_opencl(operation.workload, enqueue, lambda: operation.apply(source, host_output))
    require_same_pixels(bench, operation, source, device_output.get())
    what = f"{operation.workload} {size}"
    ours_ns, *peers_ns = bench.medians_in_turn(what, our_wall_ns, *peers.values())
    return [Row(f"{mode(best_storages)} {what} / {peer}", format_ms(ours_ns), format_ms(peer_ns),
                peer_ns / ours_ns, least_ratio=1) for peer, peer_ns in zip(peers, peers_ns)]


def measure(bench: Bench) -> Iterator[Row]:
    open_device(bench)
    for width_px, height_px in SIZES_PX:
        size = f"{width_px}x{height_px}"
        source = numpy.random.default_rng(1).integers(0, 256, (height_px, width_px, 4), numpy.uint8)
        ratios = []
        for operation in operations(width_px, height_px):
            rows = compare(bench, operation, source, size)
            ratios.append(rows[0].ratio)
            yield from rows
        yield Row(f"geometric mean {size} / OpenCV", "", "", geometric_mean(ratios),
                  LEAST_MEAN_RATIO)
