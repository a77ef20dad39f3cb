"""Morphemes back into text."""

from collections.abc import Iterable
from itertools import pairwise

from toego.errors import ToegoError
from toego.hangul.jamo import final_of, from_jamo, is_syllable, to_jamo, to_letters
from toego.hangul.particles import fit_particle
from toego.morphology.combining import combine, inflects
from toego.morphology.endings import canonical
from toego.morphology.token import Token

_ATTACHED_TAGS = ("E", "J", "XS", "VCP", "SF", "SP", "SE", "SO", "Z")
_OPENERS, _CLOSERS = "([{<‘“「『〈《", ")]}>’”」』〉》%"
_PRONOUN_CONTRACTIONS = {("나", "가"): "내가", ("저", "가"): "제가", ("너", "가"): "네가", ("누구", "가"): "누가"}


def join(morphemes: Iterable[tuple[str, str] | Token]) -> str:
    """Inflect and space morphemes: [("돕", "VV"), ("었", "EP"), ("다", "EF")] -> "도왔다"."""
    given = ((each.form, each.tag) if isinstance(each, Token) else each for each in morphemes)
    pairs = [(to_letters(form), tag) for form, tag, *_ in given]
    if not all(form and tag for form, tag in pairs):
        raise ToegoError("a morpheme needs both a form and a tag")
    words: list[str] = []
    word = pairs[0][0] if pairs else ""
    open_quotes = {word} & {'"', "'"}
    for i, ((left, left_tag), (form, tag)) in enumerate(pairwise(pairs), 1):
        if tag.startswith("E") and inflects(left_tag):
            if (form, tag) == ("나", "EC") and not any(t.startswith("VX") for _, t in pairs[i + 1 : i + 2]):
                form = "으나"  # 먹으나 "but", as against 먹나 보다
            word = _inflect(word, left, left_tag, form, tag)
        elif left_tag == "NP" and tag in ("JKS", "JKC") and (word, "가") in _PRONOUN_CONTRACTIONS:
            word = _PRONOUN_CONTRACTIONS[word, "가"]
        elif tag.startswith("J"):
            word = _append(word, fit_particle(word, form) or form)
        elif form in open_quotes or left in open_quotes or _attaches(left, left_tag, form, tag):
            word = _append(word, form)
        else:
            words.append(word)
            word = form
        open_quotes ^= {form} & {'"', "'"}
    return " ".join([*words, word])


def _attaches(left: str, left_tag: str, form: str, tag: str) -> bool:
    return (
        tag.startswith(_ATTACHED_TAGS)
        or left_tag in ("XPN", "SO")
        or left in _OPENERS
        or form in _CLOSERS
        or (left_tag == "SN" and tag in ("NNB", "NR", "SL", "SW"))
        or (tag == "VX" and form in ("지", "하") and canonical(left, left_tag) == "어")
    )


def _append(word: str, form: str) -> str:
    """A bare consonant becomes the last syllable's final: 나 + ㄴ -> 난."""
    if "ㄱ" <= form[0] <= "ㅎ" and is_syllable(word[-1]) and not final_of(word):
        return word[:-1] + from_jamo(to_jamo(word[-1] + form[0])) + form[1:]
    return word + form


def _inflect(word: str, left: str, left_tag: str, ending: str, tag: str) -> str:
    """Add an ending to a word that ends in the stem or prefinal ending `left`."""
    # A prefinal ending may have merged with its stem (갔), so the rules see its last syllable as written.
    stem = word[-1] if left_tag == "EP" else left
    before = word[: -len(stem)]
    if left_tag == "VCP":
        ending = "에요" if ending == "예요" else ending
        spellings = combine(stem, left_tag, ending, tag).spellings
        if not is_syllable(before[-1:]) or final_of(before):
            return before + from_jamo(spellings[0])
        # After a vowel the copula contracts (바다였다), or drops out (바다야).
        return before + (ending if ending == "야" else from_jamo(spellings[-1]))
    return before + from_jamo(combine(stem, left_tag, ending, tag).spellings[0])
