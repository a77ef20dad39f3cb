"""Which rules exist, and which of them are switched on."""

from collections.abc import Collection, Iterable
from typing import get_args

from toego.errors import ToegoError
from toego.proofreading.explanations import DECODER_RULES
from toego.proofreading.rules import catalogue
from toego.proofreading.words import wordlist
from toego.proposal import Kind, RuleInfo
from toego.semantics.confusions import Confusions


def list_rules() -> list[RuleInfo]:
    """Every shipped rule, those that are off by default too."""
    return [*_fixed_rules(), *Confusions().describe()]


def select_rules(
    confusion_sets: Iterable[str], enable: Collection[str], disable: Collection[str]
) -> tuple[frozenset[str], frozenset[str]]:
    """The names of the rules that run, and of those among them that are switched off.

    A rule that is switched off still runs, so that no other reports the same thing in its place.
    A kind stands for all its rules, and a rule's own name overrides its kind.
    """
    rules = {rule.name: (rule.kind, rule.default) for rule in _fixed_rules()}
    rules |= dict.fromkeys(confusion_sets, ("word", True))
    known = [*rules, *get_args(Kind)]
    for name in (*enable, *disable):
        if name not in known:
            from difflib import get_close_matches

            hint = "".join(f"; did you mean {close!r}?" for close in get_close_matches(name, known, 1))
            raise ToegoError(f"unknown rule {name!r}{hint}")
    running = frozenset(name for name, (kind, default) in rules.items() if default or name in enable or kind in enable)
    return running, frozenset(
        name for name in running if name in disable or (rules[name][0] in disable and name not in enable)
    )


def _fixed_rules() -> list[RuleInfo]:
    return [*DECODER_RULES, *catalogue.describe_rules(), *wordlist.describe_rules()]
