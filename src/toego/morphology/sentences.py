"""Sentence boundaries, decided at each gap between two words: by its marks, and by the morphemes on either side."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from toego.morphology.enclosures import Enclosure, find_enclosures
from toego.morphology.finality import Finality, continues, is_idiom, quotes_back, rate_finality, starts_afresh
from toego.morphology.token import Token

ASIDE = "\0"  # masks a remark in round brackets, which goes with the words before it
WRAPPED_LINE = 40  # a line this long that ends in a noun was wrapped; a shorter one is a title or an item

_WORD = re.compile(r"[^\W_ㄱ-ㆎ](?:.*[^\W_ㄱ-ㆎ])?", re.DOTALL)  # ㅋㅋ and ㅠㅠ count as marks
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
_TRAILING_ENDINGS = ("다는", "라는", "던")  # 맛있었다는.., 침침했던…
_CLAUSE_END = re.compile(r"(?:[.!?]|[다요죠][\Wㄱ-ㅣ]*).\Z")
_PAUSE = re.compile(r"""[\s'"’”]*[,，:/·](?![,)])""")


class Sentence(NamedTuple):
    """`text` is `source[start:end]`, without the spaces around it."""

    text: str
    start: int
    end: int


class _Word(NamedTuple):
    token: int  # its place among the tokens
    start: int
    end: int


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
        upcoming, first_word = next(enclosures, beyond), None
        for left, right in pairwise(self._find_words()):
            first_word = first_word or left
            if left.end >= right.start:
                continue
            closed = None
            while upcoming.end <= right.start:
                closed, upcoming = upcoming if upcoming.start < left.end else closed, next(enclosures, beyond)
            if upcoming.start < left.end:
                continue
            cut = self._place_cut(closed.end if closed else left.end, right.start, upcoming.start)
            quoted_within = closed is not None and closed.start > first_word.start
            marks = self.masked[closed.end if closed and quoted_within else left.end : cut]
            if self._ends_here(left, right, marks, closed is not None, quoted_within):
                self.start, first_word = cut, None
                yield cut

    def _is_aside(self, enclosure: Enclosure) -> bool:
        start, end = enclosure
        stands_alone = not self.text[start - 1 : start].strip() and _CLAUSE_END.search(
            self.text, max(end - 30, start), end
        )
        return self.text[start] in "(（" and not stands_alone

    def _find_words(self) -> Iterator[_Word]:
        for index, token in enumerate(self.tokens):
            if word := _WORD.search(self.masked, token.start, token.end):
                yield _Word(index, *word.span())

    def _place_cut(self, start: int, end: int, next_opening: int) -> int:
        """Closing marks and emoticons stay behind; opening marks and bullets go with the next sentence."""
        cut = _NEXT_SENTENCE.search(self.masked, start, min(end, next_opening))
        return cut.start() if cut else min(end, next_opening)

    def _ends_here(self, left: _Word, right: _Word, marks: str, quoted: bool, quoted_within: bool) -> bool:
        gap = self.masked[left.end : right.start]
        if _BLANK_LINE.search(gap) or ("\n" in gap and _ITEM.match(self.text, left.end + gap.rindex("\n") + 1)):
            return True
        spaced = any(map(str.isspace, gap))
        last, trails_off = self.tokens[left.token], bool(_TRAILING_OFF.search(marks))
        finality = Finality.NOUN if quoted_within else rate_finality(self.tokens, left.token)
        if marks == gap and starts_afresh(last, self.tokens[right.token], finality, trails_off):
            finality = Finality.SURE
        stopped = bool(_FULL_STOP.search(marks)) and not trails_off
        plain_stop = stopped and spaced and not quoted
        if quotes_back(self.text, right.start) or (not plain_stop and continues(self.tokens, right.token)):
            return False
        if stopped:
            return self._is_full_stop(left, right, finality, spaced)
        if _EXCLAMATION.search(marks):
            return finality != Finality.NEVER or (spaced and (last.tag not in _HEDGED or last.form[-1] == "란"))
        if _PAUSE.match(marks):
            return False
        if "\n" in gap:
            wrapped = "\n" not in self.text[max(left.end - WRAPPED_LINE, 0) : left.end] and left.end >= WRAPPED_LINE
            return finality >= Finality.POSSIBLE or (finality == Finality.NOUN and not wrapped)
        apart = spaced or self._is_modified(left.token)
        if last.tag == "ETM" and last.form.endswith(_TRAILING_ENDINGS) and spaced:
            finality = Finality.POSSIBLE
        if _EMOTICON.search(marks):
            return finality >= Finality.POSSIBLE or (apart and finality != Finality.NEVER)
        if trails_off:
            in_range = "~" in marks and self.text[right.start].isdigit()
            return finality >= Finality.POSSIBLE or (apart and finality == Finality.NOUN and not in_range)
        return finality == Finality.SURE and spaced and not is_idiom(self.tokens, left.token)

    def _is_full_stop(self, left: _Word, right: _Word, finality: Finality, spaced: bool) -> bool:
        """Not after an item's number, in a date or an abbreviation, or between the parts of one word."""
        if not spaced:
            in_name = self.text[left.end - 1 : right.start + 1].isascii()
            return not in_name and (finality >= Finality.POSSIBLE or self._is_modified(left.token))
        if _ITEM_NUMBER.fullmatch(self.masked, max(self.start, left.end - 20), left.end):
            return False
        if self.text[left.end] != ".":
            return True
        in_date = self.text[left.end - 1].isdigit()
        return not in_date and not _ABBREVIATION.search(self.text, max(left.end - 4, 0), left.end)

    def _is_modified(self, noun: int) -> bool:
        """유쾌한 영화.악당은 has a full stop; 사과.배.감 is a list."""
        return noun > 0 and self.tokens[noun - 1].tag == "ETM"
