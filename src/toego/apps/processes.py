"""Worker processes, for the part of checking that holds the GIL."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_pool(size: int) -> ProcessPoolExecutor:
    pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _follow_parent)
    if hasattr(signal, "pthread_sigmask"):  # workers inherit the mask, so Ctrl-C is quiet while they start, too
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        for _ in range(size):
            pool.submit(int)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return pool


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
