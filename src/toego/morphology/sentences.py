"""Sentence boundaries, decided at each gap between two words: by its marks, and by the morphemes on either side."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from toego.morphology.enclosures import Enclosure, find_enclosures
from toego.morphology.finality import OPENERS, Finality, continues, is_idiom, quotes_back, rate_finality, starts_afresh
from toego.morphology.token import Token

ASIDE = "\0"  # masks a remark in round brackets, which goes with the words before it
WRAPPED_LINE = 40  # a line this long that ends in a noun was wrapped; a shorter one is a title or an item

# ㅋㅋ and ㅠㅠ count as marks, and in chat nothing at all need follow a polite ending.
_GAP = re.compile(r"[\W_ㄱ-ㆎ]+|(?<=니다|[아어해에예네세]요)(?=[가-힣])")
_LETTER = re.compile(r"[^\W_ㄱ-ㆎ]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\u2029")
_BULLETS = "•·▪■□●○◦▶▷►◆◇※①-⑳"
_NUMBER = r"(?:\d{1,2}(?:[.-]\d{1,2})*|[가나다라마바사아자차카타파하A-Za-z]|[IVX]+)"
_ITEM = re.compile(rf"[^\S\n]*(?:[{_BULLETS}]|[-*+#>]+\s|\(?{_NUMBER}[.)]\s)")
_ITEM_NUMBER = re.compile(rf"\W*{_NUMBER}")
_NEXT_SENTENCE = re.compile(rf"\n|(?<=\s)(?:[{_BULLETS}]|[-*]\s|\({_NUMBER}\)|[^\sㅋㅎㅠㅜㅡ.!?~^;]++\Z)")
_ABBREVIATION = re.compile(r"(?<![A-Za-z])(?:[A-Za-z]|(?i:mrs?|ms|dr|prof|st|jr|vs|no|vol|fig|pp|cf|ex|inc|co|ltd))\Z")
_TRAILING_OFF = re.compile(r"\.\.|[…⋯~～]|,,")
_FULL_STOP = re.compile("[.。．]")
_EXCLAMATION = re.compile("[!?！？]")
_EMOTICON = re.compile(r"[ㄱ-ㅣ](?!['’])|\^[_.\-]?\^|;;|[:;]-?\)|>[_.]?<|-[_.]-|[♡♥☆★♪☀-➿\U0001f000-\U0001faff]")
_HEDGED = {"ETM", "JKG", "JKO", "MM", "XR"}  # 착한? 가격
_CLAUSE_END = re.compile(r"(?:[.!?]|[다요죠][\Wㄱ-ㅣ]*).\Z")
_PAUSE = re.compile(r"""[\s'"’”]*[,，:/·](?![,)])""")


class Sentence(NamedTuple):
    """`text` is `source[start:end]`, without the spaces around it."""

    text: str
    start: int
    end: int


class _Gap(NamedTuple):
    start: int
    end: int
    left: int  # the places, among the tokens, of the morphemes on either side
    right: int


def find_sentences(text: str, tokens: Sequence[Token]) -> list[Sentence]:
    """The sentences of a text, given its lexemes. Together they hold every character but spaces."""
    sentences = []
    for start, end in pairwise([0, *_Splitter(text, tokens).find_cuts(), len(text)]):
        if sentence := text[start:end].strip():
            start = text.index(sentence[0], start)
            sentences.append(Sentence(sentence, start, start + len(sentence)))
    return sentences


class _Splitter:
    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text, self.tokens = text, tokens
        self.enclosures: list[Enclosure] = []
        pieces: list[str] = []
        done = 0
        for enclosure in find_enclosures(text):
            if self._is_aside(enclosure):
                pieces += text[done : enclosure.start], ASIDE * (enclosure.end - enclosure.start)
                done = enclosure.end
            else:
                self.enclosures.append(enclosure)
        self.masked = "".join(pieces) + text[done:]
        self.start = 0  # of the sentence being read

    def find_cuts(self) -> Iterator[int]:
        enclosures, beyond = iter(self.enclosures), Enclosure(len(self.text), len(self.text) + 1)
        upcoming = next(enclosures, beyond)
        for gap in self._find_gaps():
            closed = None
            while upcoming.end <= gap.end:
                closed = upcoming if upcoming.start < gap.start < upcoming.end else closed
                upcoming = next(enclosures, beyond)
            if upcoming.start < gap.start:
                continue
            cut = self._place_cut(closed.end if closed else gap.start, min(gap.end, upcoming.start))
            quoted_within = bool(closed and _LETTER.search(self.masked, self.start, closed.start))
            marks = self.masked[closed.end if closed and quoted_within else gap.start : cut]
            if self._ends_here(gap, marks, closed is not None, quoted_within):
                self.start = cut
                yield cut

    def _is_aside(self, enclosure: Enclosure) -> bool:
        start, end = enclosure
        stands_alone = not self.text[start - 1 : start].strip() and _CLAUSE_END.search(
            self.text, max(end - 30, start), end
        )
        return self.text[start] in "(（" and not stands_alone

    def _find_gaps(self) -> Iterator[_Gap]:
        """Those between two morphemes, but for the bare spaces that can be passed over at a glance."""
        tokens, starts = self.tokens, [token.start for token in self.tokens]
        for found in _GAP.finditer(self.masked):
            start, end = found.span()
            left, right = bisect_left(starts, start) - 1, bisect_left(starts, end)
            if left < 0 or right == len(tokens) or tokens[left].end > end:
                continue
            if found[0].strip(" ") or tokens[right].form in OPENERS or rate_finality(tokens, left) == Finality.SURE:
                yield _Gap(start, end, left, right - (tokens[right - 1].end > end))

    def _place_cut(self, start: int, end: int) -> int:
        """Closing marks and emoticons stay behind; opening marks and bullets go with the next sentence."""
        cut = _NEXT_SENTENCE.search(self.masked, start, end)
        return cut.start() if cut else end

    def _ends_here(self, gap: _Gap, marks: str, quoted: bool, quoted_within: bool) -> bool:
        between = self.masked[gap.start : gap.end]
        if _BLANK_LINE.search(between) or (
            "\n" in between and _ITEM.match(self.text, gap.start + between.rindex("\n") + 1)
        ):
            return True
        spaced = any(map(str.isspace, between))
        last, trails_off = self.tokens[gap.left], bool(_TRAILING_OFF.search(marks))
        finality = Finality.NOUN if quoted_within else rate_finality(self.tokens, gap.left)
        if marks == between and starts_afresh(last, self.tokens[gap.right], finality, trails_off):
            finality = Finality.SURE
        stopped = bool(_FULL_STOP.search(marks)) and not trails_off
        plain_stop = stopped and spaced and not quoted
        if quotes_back(self.text, gap.end) or (not plain_stop and continues(self.tokens, gap.right)):
            return False
        if stopped:
            return self._is_full_stop(gap, finality, spaced)
        if _EXCLAMATION.search(marks):
            return finality != Finality.NEVER or (spaced and (last.tag not in _HEDGED or last.form[-1] == "란"))
        if _PAUSE.match(marks):
            return False
        if "\n" in between:
            wrapped = "\n" not in self.text[max(gap.start - WRAPPED_LINE, 0) : gap.start] and gap.start >= WRAPPED_LINE
            return finality >= Finality.POSSIBLE or (finality == Finality.NOUN and not wrapped)
        apart = spaced or self._is_modified(gap.left)
        if last.tag == "ETM" and spaced and (trails_off or last.form in ("다는", "라는")):  # 맛있었다는ㅎㅎ
            finality = Finality.POSSIBLE
        if _EMOTICON.search(marks):
            return finality >= Finality.POSSIBLE or (apart and finality != Finality.NEVER)
        if trails_off:
            drawn_out = "~" in marks and (not apart or self.text[gap.end].isdigit())  # 진~짜, 9시~ 6시
            return finality >= Finality.POSSIBLE or (finality == Finality.NOUN and not drawn_out)
        return finality == Finality.SURE and (spaced or not between) and not is_idiom(self.tokens, gap.left)

    def _is_full_stop(self, gap: _Gap, finality: Finality, spaced: bool) -> bool:
        """Not after an item's number, in a date or an abbreviation, or between the parts of one word."""
        if not spaced:
            in_name = self.text[gap.start - 1 : gap.end + 1].isascii()
            return not in_name and (finality >= Finality.POSSIBLE or self._is_modified(gap.left))
        if _ITEM_NUMBER.fullmatch(self.masked, max(self.start, gap.start - 20), gap.start):
            return False
        if self.text[gap.start] != ".":
            return True
        in_date = self.text[gap.start - 1].isdigit()
        return not in_date and not _ABBREVIATION.search(self.text, max(gap.start - 4, 0), gap.start)

    def _is_modified(self, noun: int) -> bool:
        """유쾌한 영화.악당은 has a full stop; 사과.배.감 is a list."""
        return noun > 0 and self.tokens[noun - 1].tag == "ETM"
