"""The one judge: it scores the decoder's changes, drops what is allowed, and settles proposals that overlap."""

from bisect import bisect_left, insort

import cython
from cython.cimports.toego.morphology.token import Token

from toego.correction.decoder import Decoder
from toego.morphology.analyzer import Analyzer
from toego.proofreading.edits import trim
from toego.proofreading.evidence import Case, open_cases
from toego.proofreading.explanations import DECODER_RULES, explain
from toego.proofreading.forest import Forest
from toego.proofreading.rules.permitted import permitted
from toego.proposal import Proposal
from toego.storage.arrays import load_part

LEAST_CONFIDENCE = {"default": 0.5, "chat": 0.2}
SAFE_CONFIDENCE = 0.99
SUSPICION = 0.2  # of the least confidence: what a case needs at first sight to be weighed at all
RUN_TOGETHER = 2  # missing spaces in one word, after which its doubtful and optional ones are given too
LIKELY = 0.2  # enough for a missing space to count among those
NEAR = 6  # characters
# Endings and particles one jamo from a far commoner one. Only meaning tells them apart, so they are left to the rules.
MEANT_ENDINGS = ("대", "ㄴ대", "는대", "데", "든", "던", "엔", "ㄴ바", "습디", "ㅂ디", "일랑")
STATISTICAL = frozenset(rule.name for rule in DECODER_RULES)


class Judge:
    def __init__(self, profile: str, analyzer: Analyzer) -> None:
        arrays = load_part("judge")
        self._first_sight, self._spaces, self._letters = [Forest(arrays, n) for n in ("sight", "spaces", "letters")]
        self._least, self._analyzer = LEAST_CONFIDENCE[profile], analyzer
        self._user_words = frozenset(word.form for word in analyzer.words)

    def hear(
        self, text: str, tokens: list[Token], decoder: Decoder, letters: bool, by_rule: list[Proposal]
    ) -> list[tuple[Case, Proposal]]:
        """The decoder's changes that stand. One that a rule has forestalled is not worth weighing."""
        standing = []
        enough = RUN_TOGETHER - (" " not in text and len(text) > NEAR)
        for readings in decoder.readings(text, letters, " " in text):
            scored: list[tuple[Case, float]] = []
            likely, is_sure = 0, False
            for case in open_cases(text, readings, decoder):
                start, end, replacement, _, _ = case.change
                if case.company == 1 and touches(by_rule, start, end):
                    continue
                score = self._first_sight.probability(case.features)
                if not (is_sure and likely >= enough and replacement == " " and case.is_in_best):
                    score = self._weigh(text, tokens, case, decoder) if score >= SUSPICION * self._least else 0
                scored.append((case, score))
                likely, is_sure = likely + (score >= LIKELY and replacement == " "), is_sure or score >= self._least
            for case, score in scored:
                if is_sure and likely >= enough and case.is_in_best and case.change.replacement == " ":
                    score = max(score, self._least)
                if score >= self._least:
                    standing.append((case, explain(case, score, score >= SAFE_CONFIDENCE and not case.change.slip)))
        return standing

    def settle(self, text: str, tokens: list[Token], proposals: list[Proposal]) -> list[Proposal]:
        """Proposals that can all be applied, in order.

        A rule's comes before the decoder's, as it can say why. The decoder's waits for the next pass where a rule
        changes the same word, or a surer one its letters: both may be mending one error.
        """
        kept: list[Proposal] = []
        for proposal in sorted(proposals, key=_precedence):
            start, end, meant = core = core_of(text, proposal)
            if text[start:end] == meant or is_guarded(tokens, start, end, self._user_words):
                continue
            i = bisect_left(kept, (proposal.start,))
            for j in range(max(i - 2, 0), min(i + 2, len(kept))):
                rival = kept[j]
                if core_of(text, rival) == core:
                    kept[j] = rival._replace(
                        confidence=max(rival.confidence, proposal.confidence), safe=rival.safe or proposal.safe
                    )
                elif rival[:2] == proposal[:2] and proposal.start < proposal.end:
                    kept[j] = rival._replace(suggestions=tuple(dict.fromkeys(rival.suggestions + proposal.suggestions)))
                elif not clash(text, rival, proposal):
                    continue
                break
            else:
                insort(kept, proposal)
        return kept

    def outside_user_words(self, tokens: list[Token], offsets: list[int]) -> list[int]:
        inside = {i for token in tokens if token.form in self._user_words for i in range(token.start + 1, token.end)}
        return [offset for offset in offsets if offset not in inside]

    def _weigh(self, text: str, tokens: list[Token], case: Case, decoder: Decoder) -> float:
        if not examine(text, tokens, case, decoder, self._analyzer):
            return 0
        return (self._letters if case.change.slip else self._spaces).probability(case.features)


def examine(text: str, tokens: list[Token], case: Case, decoder: Decoder, analyzer: Analyzer) -> bool:
    """Weigh a case in full. False where the norms allow the text as it is."""
    if not case.change.slip and permitted(text, tokens, case.change.start):
        return False
    spaced = case.weigh(decoder, analyzer)
    if case.change.slip:
        is_meant = case.left.tag.startswith(("E", "J")) and case.left.form.startswith(MEANT_ENDINGS)
        is_meant |= (case.left.form, case.left.tag) == ("ㄹ", "JKO")  # 병원엘, 먹질
        is_meant |= text.startswith(("엔가", "엔들"), case.change.start)  # 에 + ㄴ가
        return not (is_meant or case.is_well_formed or case.right.tag == "NNP")  # a name may be spelt any way
    return case.company > 1 or not permitted(*spaced)


def _precedence(proposal: Proposal) -> tuple[bool, float, int]:
    return proposal.rule in STATISTICAL, -proposal.confidence, proposal.start - proposal.end


@cython.cfunc
def is_guarded(
    tokens: list[Token], start: cython.Py_ssize_t, end: cython.Py_ssize_t, words: frozenset[str]
) -> cython.bint:
    """Whether a span reaches into an address, an emoji or a user's word."""
    token: Token
    for token in tokens:
        if token.start < end and start < token.end and (token.tag.startswith("W_") or token.form in words):
            return True
    return False


@cython.cfunc
def touches(proposals: list[Proposal], start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    i: cython.Py_ssize_t = bisect_left(proposals, (end + 1,)) if proposals else 0
    return i > 0 and proposals[i - 1].end >= start


@cython.cfunc
def core_of(text: str, proposal: Proposal) -> tuple[int, int, str]:
    return trim(text, proposal.start, proposal.end, proposal.suggestions[0])


@cython.cfunc
def clash(text: str, kept: Proposal, new: Proposal) -> cython.bint:
    if kept[:2] == new[:2] or (kept.start < new.end and new.start < kept.end):
        return True
    if new.rule not in STATISTICAL:
        return False
    between: str = text[min(kept.end, new.end) : max(kept.start, new.start)]
    if kept.rule in STATISTICAL:
        return "spacing" not in (kept.kind, new.kind) and len(between) < 3 and " " not in between
    # In text without spaces, the rules see the words only once the spaces are there.
    if new.kind == "spacing" and (kept.kind == "spacing" or " " not in text):
        return not between and (kept.kind == "spacing" or " " in kept.suggestions[0])
    return len(between) < NEAR and " " not in between
