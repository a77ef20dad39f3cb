"""The one judge: it scores the decoder's changes, drops what is allowed, and settles proposals that overlap."""

from bisect import bisect_left, insort
from collections.abc import Collection, Iterable, Iterator, Sequence
from os.path import commonprefix

from toego.morphology.token import Token
from toego.proofreading.evidence import Case
from toego.proofreading.explanations import DECODER_RULES, explain
from toego.proofreading.forest import Forest
from toego.proposal import Proposal
from toego.storage.arrays import load_part

LEAST_CONFIDENCE = {"default": 0.5, "chat": 0.2}
SAFE_CONFIDENCE = 0.99
RUN_TOGETHER = 3  # missing spaces in one word, after which its optional ones are given too
STATISTICAL = frozenset(rule.name for rule in DECODER_RULES)


class Judge:
    def __init__(self, profile: str, user_words: Collection[str]) -> None:
        arrays = load_part("judge")
        self._spaces, self._letters = Forest(arrays, "spaces"), Forest(arrays, "letters")
        self._least, self._user_words = LEAST_CONFIDENCE[profile], frozenset(user_words)

    def score(self, cases: Sequence[Case], alone: bool) -> Iterator[tuple[Case, Proposal]]:
        """Those of a word's cases that stand. `alone` says that its line has no spaces."""
        scores = [(self._letters if c.change.slip else self._spaces).probability(c.features) if c.features else 0 for c in cases]
        added = [score for case, score in zip(cases, scores, strict=True) if case.change.replacement == " "]
        run_together = sum(score >= self._least for score in added) >= RUN_TOGETHER - alone
        for case, score in zip(cases, scores, strict=True):
            if run_together and case.change.replacement == " " and case.change.cost > 0:
                score = max(score, self._least)
            if score >= self._least:
                yield case, explain(case, score, score >= SAFE_CONFIDENCE and not case.change.slip)

    def settle(self, text: str, tokens: Sequence[Token], proposals: Iterable[Proposal]) -> list[Proposal]:
        """Proposals that can all be applied, in order. A rule's comes before the decoder's, as it can say why."""
        guarded = [token for token in tokens if token.tag in ("W_URL", "W_EMAIL") or token.form in self._user_words]
        kept: list[Proposal] = []
        for proposal in sorted(proposals, key=lambda each: (each.rule in STATISTICAL, -each.confidence, each.start - each.end)):
            start, end, _ = core = _core(text, proposal)
            if any(token.start < end and start < token.end for token in guarded) or text[start:end] == core[2]:
                continue
            i = bisect_left(kept, (proposal.start,))
            rival = next((j for j in range(max(i - 1, 0), min(i + 2, len(kept))) if _clash(kept[j], proposal)), None)
            if rival is None:
                insort(kept, proposal)
            elif _core(text, kept[rival]) == core:
                kept[rival] = kept[rival]._replace(confidence=max(kept[rival].confidence, proposal.confidence))
            elif kept[rival][:2] == proposal[:2] and proposal.start < proposal.end:
                ranked = tuple(dict.fromkeys(kept[rival].suggestions + proposal.suggestions))
                kept[rival] = kept[rival]._replace(suggestions=ranked)
        return kept

    def outside_user_words(self, tokens: Sequence[Token], offsets: list[int]) -> list[int]:
        inside = {i for token in tokens if token.form in self._user_words for i in range(token.start + 1, token.end)}
        return [offset for offset in offsets if offset not in inside]


def _core(text: str, proposal: Proposal) -> tuple[int, int, str]:
    """The least that a proposal changes."""
    typed, meant = text[proposal.start : proposal.end], proposal.suggestions[0]
    head = len(commonprefix([typed, meant]))
    tail = len(commonprefix([typed[head:][::-1], meant[head:][::-1]]))
    return proposal.start + head, proposal.end - tail, meant[head : len(meant) - tail]


def _clash(first: Proposal, second: Proposal) -> bool:
    return first[:2] == second[:2] or (first.start < second.end and second.start < first.end)
