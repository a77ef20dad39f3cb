"""What all requests share: the settings, the checkers made from them, and the processes that run those."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from functools import cached_property, lru_cache
from threading import Lock
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from toego.apps.processes import start_pool
from toego.apps.web.guard import log_failure
from toego.errors import ToegoError
from toego.proofreading.checker import Checker, list_rules
from toego.proofreading.settings import Settings
from toego.proposal import RuleInfo

MAX_CHARACTERS = 1_000_000
KEPT_CHECKERS = 16  # one for each set of rules that clients ask for
SHORT_REQUEST = 30_000  # bytes or characters; a longer one gets a thread, so that short ones do not queue behind it

T = TypeVar("T")


class Service:
    def __init__(self, settings: Settings) -> None:
        self._lock, self._jobs = Lock(), 0
        self._use(settings)

    def start_workers(self, jobs: int) -> None:
        self._pool, self._jobs = start_pool(jobs), jobs
        for _ in range(jobs):
            self._pool.submit(_work, self.settings, _warm_up, None)

    def stop_workers(self) -> None:
        if self._jobs:
            self._pool.shutdown(cancel_futures=True)

    async def run(self, task: Callable[[Any, "Service"], T], request: object, size: int) -> T:
        """`task(request, service)`, on another core if there are workers."""
        if not self._jobs or size > SHORT_REQUEST:
            return await run_in_threadpool(task, request, self)
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(_work, self.settings, task, request))
        except BrokenExecutor as error:
            if pool is self._pool:
                self.start_workers(self._jobs)
            raise HTTPException(503, "a worker was killed, and has been replaced; send the request again") from error

    def add_word(self, word: str) -> None:
        with self._lock:
            self._use(self.settings.add_word(word))

    def find_checker(self, enable: Iterable[str] = (), disable: Iterable[str] = ()) -> Checker:
        return self._make_checker(tuple(sorted(enable)), tuple(sorted(disable)))

    @cached_property
    def rules(self) -> dict[str, RuleInfo]:
        return {rule.name: rule for rule in (*list_rules(), *self.checker.confusions.describe())}

    def _use(self, settings: Settings) -> None:
        @lru_cache(KEPT_CHECKERS)
        def make_checker(enable: tuple[str, ...], disable: tuple[str, ...]) -> Checker:
            return settings.with_rules(enable, disable).checker()

        self.checker = make_checker((), ())
        self.settings, self._make_checker = settings, make_checker


_workers_service = lru_cache(maxsize=1)(Service)


def _work(settings: Settings, task: Callable[[Any, Service], T], request: object) -> T:
    try:
        return task(request, _workers_service(settings))
    except (ToegoError, HTTPException):
        raise
    except Exception as error:  # only this process knows where it happened
        log_failure(error)
        raise


def _warm_up(request: None, service: Service) -> None:
    service.checker.check("첫 요청이 느리지 않게 미리 한 번 검사해 둔다.")


def limit_length(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise HTTPException(413, f"the text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}")
    return text


async def _get_service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_get_service)]
