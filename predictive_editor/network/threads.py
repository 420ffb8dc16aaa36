"""How many threads a network runs on."""

import os

import psutil


def thread_count(most: int) -> int:
    """A thread for each core, as long as that leaves one of the processor's threads for typing."""
    spare = min(psutil.cpu_count(logical=False) or 1, (psutil.cpu_count() or 2) - 1, most)
    return int(os.environ.get("OMP_NUM_THREADS") or max(spare, 1))
