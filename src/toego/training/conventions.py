"""How the KLUE treebank shows the lexemes that it splits or tags otherwise: 알려지 is 알리 + 어 + 지."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

from toego.hangul.jamo import from_jamo
from toego.morphology.combining import combine
from toego.morphology.endings import canonical
from toego.storage.tables import read_rows
from toego.training.corpora import read_table
from toego.training.dictionaries import read_klue
from toego.training.frequent_words import Analysis
from toego.training.silver import HANGUL, Morpheme, merge_roots, our_morpheme
from toego.training.teacher import label

AUXILIARIES = ("지", "가", "오", "나", "내", "보", "주", "하", "들", "나가", "버리", "두", "다니", "넣", "대", "드리")
COMMON = 30_000  # a part of a compound is among this many commonest morphemes
_VOICE_SUFFIXES = ("이", "기", "치", "리")
_WHOLE_POLITE = ("어요", "아요", "여요", "에요", "지요", "요")


def learn_conventions(data: Path, lexemes: Sequence[Morpheme]) -> dict[Morpheme, Analysis]:
    """`lexemes` come the commonest first."""
    splitter = Splitter(data, lexemes[:COMMON])
    shown = {lexeme: parts for lexeme in lexemes if (parts := splitter.split(*lexeme))}
    shown |= _from_treebank(data, shown)
    for row in read_rows(__file__, "conventions.tsv"):
        shown[_parse(row["lexeme"])] = [_parse(each) for each in row["shown"].split()]
    known = set(lexemes)
    return {each: _placed(each[0], parts) for each, parts in shown.items() if each in known and parts != [each]}


class Splitter:
    """Splits compounds as the treebank mostly does."""

    def __init__(self, data: Path, common: Sequence[Morpheme]) -> None:
        self.common = set(common)
        self.predicates: dict[str, Morpheme] = {}
        self.connectives: dict[str, list[Morpheme]] = {}  # 알려 -> 알리 + 어
        for stem, tag in reversed(common):
            if stem and tag[:2] in ("VV", "VA"):
                self.predicates[stem] = (stem, tag[:2])
                ending, spellings = combine(stem, tag, "어", "EC")
                self.connectives |= {from_jamo(each): [(stem, tag[:2]), (ending, "EC")] for each in spellings}
        rows = read_table(data / "lexical/stdict-headwords/headwords.tsv.xz")
        self.marked = {row["word"]: row["marked"].index("-") for row in rows if "-" in row["marked"]}

    def split(self, form: str, tag: str) -> list[Morpheme] | None:
        if tag[:2] in ("VV", "VA"):
            return self._predicate(form)
        if tag == "NNG":
            cuts = (i for i in range(2, len(form) - 1) if {(form[:i], tag), (form[i:], tag)} <= self.common)
            return next(([(form[:i], tag), (form[i:], tag)] for i in cuts if self.marked.get(form, i) == i), None)
        if tag == "EF" and form.endswith("요") and form not in _WHOLE_POLITE:
            return [(form[:-1], tag), ("요", "JX")]
        return None

    def _predicate(self, stem: str) -> list[Morpheme] | None:
        marked = self.marked.get(stem + "다")
        for cut in [marked] if marked and not stem.endswith("지") else range(len(stem) - 1, 1, -1):
            first, second = stem[:cut], stem[cut:]
            if second not in self.predicates or second in _VOICE_SUFFIXES:
                continue
            is_bare_stem = first in self.predicates and (first, "NNG") in self.common
            if first in self.connectives and not is_bare_stem and (len(first) > 1 or second != "하"):
                return [*self.connectives[first], (second, "VX") if second in AUXILIARIES else self.predicates[second]]
            if marked and (first, "NNG") in self.common and second not in ("하", "지", "되", "대"):
                return [(first, "NNG"), {"있": ("있", "VA"), "받": ("받", "XSV")}.get(second, self.predicates[second])]
        return None


def _from_treebank(data: Path, by_rule: dict[Morpheme, list[Morpheme]]) -> dict[Morpheme, list[Morpheme]]:
    """What the treebank has, most often, where the teacher has a lexeme."""
    seen: dict[Morpheme, Counter[tuple[Morpheme, ...]]] = defaultdict(Counter)
    for text, words in read_klue(data / "tagged/klue-dp/klue-dp-v1.1_train.first1000.tsv.xz"):
        ours = [our_morpheme(form, tag) for form, tag, *_ in merge_roots(label(text))]
        theirs = [(form, "MM" if tag[:2] == "MM" else tag) for _, morphemes in words for form, tag in morphemes]
        a, b = ([(canonical(form, tag), tag.partition("-")[0]) for form, tag in side] for side in (ours, theirs))
        for kind, i, i_end, j, j_end in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
            if kind == "equal":
                for lexeme in ours[i:i_end]:
                    seen[lexeme][lexeme,] += 1
            elif i_end - i == 1 and j < j_end and all(HANGUL.fullmatch(form) for form, _ in theirs[j:j_end]):
                seen[ours[i]][tuple(theirs[j:j_end])] += 1
    learnt = {}
    for (form, tag), counts in seen.items():
        parts, count = counts.most_common(1)[0]
        enough = count > 1 or (form, tag) in by_rule or (len(form) > 1 and tag != "NNP" and tag[0] not in "EJ")
        if form and enough and count > 0.6 * counts.total() and _spells(form, parts):
            learnt[form, tag] = list(parts)
    return learnt


def _spells(form: str, parts: Sequence[Morpheme]) -> bool:
    """Whether the parts can be this form, and are not a slip of the alignment."""
    if any(tag[0] == "E" for _, tag in parts[1:]):
        return parts[0][1][0] == "V" and (parts[-1][1][0] == "E" or form.endswith(parts[-1][0]))
    return "".join(part for part, _ in parts) == form


def _placed(form: str, parts: Sequence[Morpheme]) -> Analysis:
    """Give the parts their spans. An ending stops where the next part starts, and may share its stem's syllable."""
    placed: list[tuple[Morpheme, int, int]] = []
    at = 0
    for i, (part, tag) in enumerate(parts):
        if tag[0] == "E":
            end = len(form) - sum(len(later) for later, later_tag in parts[i + 1 :] if later_tag[0] != "E")
            end = min(end, at + len(part)) if tag == "EP" else end
            start = max(end - len(part), placed[-1][1] if placed else 0)
        else:
            start, end = at, min(at + len(part), len(form))
        placed.append(((part, tag), min(start, end - 1), end))
        at = end
    return tuple(placed)


def _parse(morpheme: str) -> Morpheme:
    form, _, tag = morpheme.rpartition("/")
    return form, tag
