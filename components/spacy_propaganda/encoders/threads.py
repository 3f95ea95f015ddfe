"""How many threads this process should use."""

import multiprocessing
import os

import torch


def usable_threads() -> int:
    """One in a worker of `n_process`; else torch's setting, within the cores that we may use."""
    if multiprocessing.parent_process() is not None:
        torch.set_num_threads(1)  # OpenMP's threads do not survive a fork, and torch would hang
    if hasattr(os, "sched_getaffinity"):
        return min(torch.get_num_threads(), len(os.sched_getaffinity(0)))
    return torch.get_num_threads()
