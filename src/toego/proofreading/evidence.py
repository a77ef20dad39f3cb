"""What the judge knows about one of the decoder's changes: how the text reads with it and without it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from toego.correction.decoder import Change, Decoder
from toego.morphology.analyzer import Analyzer
from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token
from toego.proofreading.rules.permitted import permitted

_CONTEXT = 20  # characters on either side, cut back to whole words
# In an order in which trees can split them usefully: what never follows a space comes first.
_TAGS = (
    "EP EF EC ETM ETN JKS JKC JKO JKG JKB JKV JKQ JX JC VCP XSV XSA XSN XPN XR NNB NNG NNP NR NP MM MAG MAJ IC "
    "VX VV VA VCN SN SL SH SS SP SF SE SO SW"
)
_TAG_NUMBERS = {tag: i for i, tag in enumerate(_TAGS.split())}
_RUN_BEFORE, _RUN_AFTER = re.compile(r"[가-힣ㄱ-ㅣ]*\Z"), re.compile("[가-힣ㄱ-ㅣ]*")
_NOTHING = Token("", "", 0, 0)
_START = attrgetter("start")


class Case(NamedTuple):
    """A change put to the judge. It has no features where the norms allow the text as it is."""

    change: Change
    features: list[float]
    left: Token  # the morphemes on either side of a gap; for letters, the one typed and the one meant
    right: Token


def gather_cases(
    text: str, tokens: Sequence[Token], decoder: Decoder, analyzer: Analyzer, letters: bool
) -> Iterator[list[Case]]:
    """The cases of each doubtful word. Each change is weighed with the rest of its reading in place."""
    for readings in decoder.readings(text, letters):
        cases: dict[Change, Case] = {}
        for behind, changes in readings:
            for change in changes:
                if change in cases:
                    continue
                if not change.slip and permitted(text, tokens, change.start):
                    cases[change] = Case(change, [], _NOTHING, _NOTHING)
                else:
                    cases[change] = _weigh(text, change, changes, behind, decoder, analyzer)
        yield list(cases.values())


def _weigh(text: str, change: Change, reading: list[Change], behind: int, decoder: Decoder, analyzer: Analyzer) -> Case:
    start, end, replacement, slip, cost = change
    head = _apply(text, max(start - _CONTEXT, 0), start, reading, change)
    tail = _apply(text, end, min(end + _CONTEXT, len(text)), reading, change)
    # The word itself and a neighbour on either side are all that the analyser's bigrams can see.
    head, tail = " ".join(head.split(" ")[-2:]), " ".join(tail.split(" ", 2)[:2])
    typed, meant, at = head + text[start:end] + tail, head + replacement + tail, len(head)
    as_typed, as_meant = analyzer.weigh(typed), analyzer.weigh(meant)
    before, after = _RUN_BEFORE.search(head)[0], _RUN_AFTER.match(tail)[0]  # type: ignore[index]
    starts_line, ends_line = start <= len(head), len(text) - end <= len(tail)
    lm_typed, lm_meant = (decoder.cost(each, starts_line, ends_line) for each in (typed, meant))
    features = [
        *(cost, behind, len(reading), len(replacement) - end + start, len(before), len(after)),
        *(lm_typed - lm_meant, lm_meant / len(meant), as_typed.cost - as_meant.cost, as_meant.cost / len(meant)),
        *(as_typed.unknown, as_meant.unknown, len(as_typed.lexemes) - len(as_meant.lexemes)),
        *decoder.levels(before + text[start:end].strip() + after),
    ]
    if slip:
        offset = next((i for i, (a, b) in enumerate(zip(text[start:end], replacement, strict=False)) if a != b), 0)
        left, right = _token_at(as_typed.lexemes, at + offset), _token_at(as_meant.lexemes, at + offset)
        features += (slip, lm_typed - lm_meant - cost, *decoder.levels(before + replacement + after))
        features += (*decoder.levels(left.form), *decoder.levels(right.form))
    else:
        spaced, joined = (as_meant, as_typed) if replacement else (as_typed, as_meant)
        left, right = _token_at(spaced.lexemes, at - 1), _token_after(spaced.lexemes, at)
        if permitted(meant if replacement else typed, spaced.lexemes, at) and len(reading) == 1:
            return Case(change, [], left, right)
        across = _token_at(joined.lexemes, at - 1)
        features += (*decoder.levels(before), *decoder.levels(after), across.end > at, *_describe(across))
        features.append(_TAG_NUMBERS.get(_token_after(joined.lexemes, at).tag, -1))
    return Case(change, [*features, *_describe(left), *_describe(right)], left, right)


def _apply(text: str, low: int, high: int, changes: list[Change], but: Change) -> str:
    """`text[low:high]` with the other changes that fall in it."""
    pieces = []
    for change in changes if len(changes) > 1 else ():
        on_this_side = (change < but) == (high <= but.start)
        if change is not but and on_this_side and low <= change.start and change.end <= high:
            pieces += text[low : change.start], change.replacement
            low = change.end
    return "".join(pieces) + text[low:high]


def _token_at(tokens: list[Token], at: int) -> Token:
    """The last morpheme that starts at or before an offset."""
    return tokens[max(bisect_right(tokens, at, key=_START) - 1, 0)] if tokens else _NOTHING


def _token_after(tokens: list[Token], at: int) -> Token:
    return next((token for token in tokens if token.start >= at), _NOTHING)


def _describe(token: Token) -> tuple[int, int, int]:
    lexicon = load_lexicon()
    standing = 2 if lexicon.is_standard(token.form, token.tag or None) else lexicon.is_known(token.form)
    return _TAG_NUMBERS.get(token.tag, -1), len(token.form), standing
