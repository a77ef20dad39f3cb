"""Where batches are worked on: in this process, on this machine's cores, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from functools import partial
from importlib import import_module
from itertools import chain, islice
from typing import Any

from toego.apps.corpus.job import Batch, Result
from toego.apps.processes import count_cores, start_pool
from toego.errors import ToegoError

Convert = Callable[[Batch], Result]
BATCHES_A_WORKER = 3  # in flight: enough to keep it busy, and a bound on memory
SECONDS_TO_CONNECT = 10
RESUME = "run the same command again to go on"


def on_cores(convert: Convert, batches: Iterator[Batch], jobs: int | None) -> Generator[Result, None, None]:
    head = list(islice(batches, jobs or count_cores()))
    if len(head) < 2:
        yield from map(convert, chain(head, batches))
        return
    pool = start_pool(len(head))
    try:
        yield from _in_order(lambda batch: pool.submit(convert, batch), chain(head, batches), lambda: len(head))
    except BrokenExecutor as error:
        raise ToegoError(f"a worker was killed, perhaps for lack of memory; {RESUME}") from error
    finally:
        pool.shutdown(cancel_futures=True)


def on_cluster(convert: Convert, batches: Iterator[Batch], address: str) -> Generator[Result, None, None]:
    """The scheduler gives a lost worker's batches to the others."""
    dask = import_module("distributed")
    try:
        dask.comm.resolve_address(address)  # a client that fails on its address takes a minute to close
        client = dask.Client(address, set_as_default=False, timeout=SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise ToegoError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            # Bound to the function, a batch is not searched for Dask's own keys and tasks.
            yield from _in_order(
                lambda batch: client.submit(partial(convert, batch), key=f"toego-{os.urandom(8).hex()}"),
                batches,
                lambda: max(sum(client.nthreads().values()), 1),
            )
        except (dask.KilledWorker, dask.client.FutureCancelledError, OSError) as error:
            raise ToegoError(f"the Dask cluster at {address} failed ({error}); {RESUME}") from error


def _in_order(
    submit: Callable[[Batch], Any], batches: Iterable[Batch], workers: Callable[[], int]
) -> Generator[Result, None, None]:
    pending: deque[Any] = deque()
    for batch in batches:
        pending.append(submit(batch))
        while len(pending) >= BATCHES_A_WORKER * workers():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
