"""How many threads this process should use."""

import multiprocessing
import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch


def usable_threads() -> int:
    """One in a worker of `n_process`; else torch's setting, within the cores that we may use."""
    if _is_worker():
        return 1
    if hasattr(os, "sched_getaffinity"):
        return min(torch.get_num_threads(), len(os.sched_getaffinity(0)))
    return torch.get_num_threads()


@contextmanager
def fork_safe_torch() -> Iterator[None]:
    """OpenMP's threads do not survive a fork, so in a worker torch would hang with several."""
    threads = torch.get_num_threads()
    if threads == 1 or not _is_worker():
        yield
        return
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _is_worker() -> bool:
    return multiprocessing.parent_process() is not None
