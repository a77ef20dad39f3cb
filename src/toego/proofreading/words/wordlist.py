"""The word lists and the user's preferred terms as a proposer."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from toego.hangul.particles import fit_particle
from toego.morphology.token import Token
from toego.proofreading.words.entries import TERM_RULE, load_entries, load_sections, term_sections
from toego.proofreading.words.index import Index
from toego.proofreading.words.matching import Match, match_entry
from toego.proposal import Proposal, RuleInfo
from toego.storage.tables import read_rows

SURE, UNSURE, DOUBTFUL = 0.99, 0.94, 0.85


def describe_rules() -> list[RuleInfo]:
    return list(_rules().values())


def nonstandard_forms() -> set[str]:
    """The nouns, adverbs and stems that are wrong wherever they stand."""
    return {
        entry.wrong.removesuffix("다") if entry.group.shape == "predicate" else entry.wrong
        for entry in load_entries()
        if entry.group.shape in ("word", "predicate")
        and _rules()[entry.group.rule].default
        and not (entry.context or " " in entry.wrong or {"unsure", "chat"} & set(entry.group.flags))
    }


class WordList:
    """Runs the rules named in `enabled`; names of other proposers' rules are passed over."""

    def __init__(self, enabled: Collection[str], *, terms: Mapping[str, str] | None = None, chat: bool = False) -> None:
        self._settings = names, terms, chat = frozenset(enabled), dict(terms or {}), chat
        sections = [each for each in load_sections() if each[0].rule in names and (chat or "chat" not in each[0].flags)]
        if terms and TERM_RULE in names:
            own = term_sections(terms)
            # The house list has the last word, also where it prefers a spelling that the norms do not.
            settled = {word for _, lines in own for line in lines for word in (*line.split("\t"), *line.split())}
            sections = own + [
                (group, [line for line in lines if line.partition("\t")[0] not in settled]) for group, lines in sections
            ]
        self._index = Index(sections)

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuild, self._settings

    def propose(self, text: str, tokens: Sequence[Token]) -> list[Proposal]:
        if not (places := self._index.find(text)):
            return []
        matches = [match for place in places if (match := match_entry(text, tokens, place))]
        proposals: list[Proposal] = []
        for match in sorted(matches, key=_precedence):
            if not proposals or match.start >= proposals[-1].end:
                proposals.append(_propose(match))
        return proposals


def _rebuild(enabled: Collection[str], terms: Mapping[str, str], chat: bool) -> WordList:
    return WordList(enabled, terms=terms, chat=chat)


def _precedence(match: Match) -> tuple[object, ...]:
    """The first, then the user's, then the longest, then the one with a context."""
    return match.start, match.entry.group.rule != TERM_RULE, -match.end, not match.entry.context, match.entry


def _propose(match: Match) -> Proposal:
    group, right = match.entry.group, match.entry.rights[0]
    rule = _rules()[group.rule]
    message = rule.message
    if group.shape in ("word", "predicate", "whole") and len(match.suggestions) == 1:
        message += f" ‘{right}’{fit_particle(right, '로') or '(으)로'} 씁니다."
    if len(match.suggestions) > 1 or (match.may_be_name and group.rule != TERM_RULE):
        confidence = DOUBTFUL
    else:
        confidence = UNSURE if "unsure" in group.flags else SURE
    is_sure = confidence == SURE
    return Proposal(match.start, match.end, match.suggestions, rule.name, message, rule.kind, confidence, is_sure)


@cache
def _rules() -> dict[str, RuleInfo]:
    rows = read_rows(__file__, "rules.tsv")
    return {row["name"]: RuleInfo(**row | {"default": row["default"] == "on"}) for row in rows}  # type: ignore[arg-type]
