"""Style checks that need the whole document: its usual way of writing wins."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from toego.morphology.endings import canonical
from toego.morphology.joining import join
from toego.morphology.token import Token

Paragraph = tuple[str, Sequence[Token]]
Edit = tuple[int, int, int, str]  # paragraph, start, end, replacement

_VERBS = ("VV", "XSV")
_STEMS = ("V", "XSV", "XSA")
_QUOTES = '"“”'
# Both are standard, but one document should keep to one.
_VARIANTS = (
    "자장면 짜장면, 쇠고기 소고기, 만날 맨날, 복사뼈 복숭아뼈, 먹을거리 먹거리, 허섭스레기 허접쓰레기, "
    "태껸 택견, 품세 품새, 괴발개발 개발새발, 넝쿨 덩굴, 봉숭아 봉선화, 보조개 볼우물, 남우세 남세, "
    "고까 꼬까, 멍게 우렁쉥이, 묏자리 묫자리, 고운대 토란대"
)


def find_mixed_speech_levels(paragraphs: Sequence[Paragraph]) -> Iterator[Edit]:
    """Statements in 합니다 among those in 한다, and the reverse. Quoted speech keeps its own level."""
    statements: dict[bool, list[tuple[int, int]]] = {True: [], False: []}
    for number, (_, tokens) in enumerate(paragraphs):
        is_quoted = False
        for index, (token, following) in enumerate(pairwise(tokens)):
            is_quoted ^= token.form in _QUOTES
            if token.tag == "EF" and following.form == "." and not is_quoted:
                ending = canonical(token.form, token.tag)
                if ending in ("ㅂ니다", "ㄴ다", "다"):
                    statements[ending == "ㅂ니다"].append((number, index))
    is_formal = len(statements[True]) > len(statements[False])
    if len(statements[True]) != len(statements[False]):
        for number, index in statements[not is_formal]:
            if edit := _restate(*paragraphs[number], index, is_formal):
                yield number, *edit


def _restate(text: str, tokens: Sequence[Token], index: int, is_formal: bool) -> tuple[int, int, str] | None:
    first = index - 1
    while first > 0 and (tokens[first].tag == "EP" or tokens[first - 1].end > tokens[first].start):
        first -= 1
    morphemes = [(token.form, token.tag) for token in tokens[first:index]]
    if not any(tag.startswith(_STEMS) for _, tag in morphemes):
        return None
    ending = "ㅂ니다" if is_formal else "ㄴ다" if _is_present_verb(tokens, index - 1) else "다"
    return tokens[first].start, tokens[index].end, join([*morphemes, (ending, "EF")])


def _is_present_verb(tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    if token.form in ("시", "으시"):
        return _is_present_verb(tokens, index - 1)
    if token.form in ("않", "못하") and token.tag == "VX":  # follows the predicate that it negates
        negated = [n for n in range(max(index - 4, 0), index) if tokens[n].tag.startswith(_STEMS)]
        return not negated or _is_present_verb(tokens, negated[-1])
    return token.tag in (*_VERBS, "VX") and token.form not in ("있", "싶")


def find_mixed_spacing(paragraphs: Sequence[Paragraph]) -> Iterator[Edit]:
    """One term written both as 반환 값 and as 반환값."""
    uses: dict[str, list[Edit]] = defaultdict(list)
    for number, (text, tokens) in enumerate(paragraphs):
        nouns = [token for token in tokens if token.tag in ("NNG", "NNP")]
        spans = [(noun.start, noun.end) for noun in nouns if len(noun.form) > 2]
        spans += [(a.start, b.end) for a, b in pairwise(nouns) if text[a.end : b.start] in ("", " ")]
        for start, end in spans:
            uses[text[start:end].replace(" ", "")].append((number, start, end, text[start:end]))
    return _follow_majority(uses)


def find_mixed_spellings(paragraphs: Sequence[Paragraph]) -> Iterator[Edit]:
    """One word in two of its standard spellings, or a Latin name capitalised in two ways (GitHub, Github)."""
    families = {form: pair for pair in _VARIANTS.split(", ") for form in pair.split()}
    uses: dict[str, list[Edit]] = defaultdict(list)
    for number, (text, tokens) in enumerate(paragraphs):
        for token in tokens:
            if token.form in families and token.tag in ("NNG", "MAG") and text[token.start : token.end] == token.form:
                uses[families[token.form]].append((number, token.start, token.end, token.form))
            elif token.tag == "SL" and token.form[0].isupper() and not token.form.isupper():
                uses[token.form.lower()].append((number, token.start, token.end, token.form))
    return _follow_majority(uses)


def _follow_majority(uses: dict[str, list[Edit]]) -> Iterator[Edit]:
    for occurrences in uses.values():
        [(usual, _)] = Counter(written for *_, written in occurrences).most_common(1)  # the first wins a tie
        yield from ((number, start, end, usual) for number, start, end, written in occurrences if written != usual)


DOCUMENT_CHECKS: dict[str, Callable[[Sequence[Paragraph]], Iterator[Edit]]] = {
    "mixed-speech-level": find_mixed_speech_levels,
    "mixed-spacing": find_mixed_spacing,
    "mixed-spelling": find_mixed_spellings,
}
