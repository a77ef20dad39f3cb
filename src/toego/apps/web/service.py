"""What all requests share: the settings, and the checkers made from them."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from threading import Lock
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from toego.proofreading.checker import Checker, list_rules
from toego.proofreading.settings import Settings
from toego.proposal import RuleInfo

MAX_CHARACTERS = 1_000_000
KEPT_CHECKERS = 16  # one for each set of rules that clients ask for


class Service:
    def __init__(self, settings: Settings) -> None:
        self._lock = Lock()
        self._use(settings)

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


def limit_length(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise HTTPException(413, f"the text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}")
    return text


async def _get_service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_get_service)]
