"""A confusable word's replacement, with the endings or the particle of the word that was written."""

from collections.abc import Sequence
from functools import cache

from toego.hangul.jamo import is_syllable, make_syllable, split_syllable
from toego.hangul.particles import fit_particle
from toego.morphology.analyzer import Analyzer
from toego.morphology.joining import join
from toego.morphology.token import Token
from toego.semantics.occurrences import Occurrence
from toego.semantics.rules import INFLECTED


def fit_replacement(
    replacement: str, scope: str, text: str, tokens: Sequence[Token], at: Occurrence
) -> tuple[int, str]:
    """Where the replaced text ends, and the replacement with its endings or its particle: 낳았다 -> 나았다."""
    after = at.last + 1
    if scope in INFLECTED:
        while after < len(tokens) and tokens[after].tag[0] == "E" and tokens[after].start <= tokens[after - 1].end:
            after += 1
        end, stem = tokens[after - 1].end, replacement[:-1]
        if same_shape := _transplant(at.word[-2], text[at.end - 1], stem[-1]):
            return end, stem[:-1] + same_shape + text[at.end : end]
        return end, join([(stem, _find_tag(replacement)), *tokens[at.last + 1 : after]])
    if after < len(tokens) and tokens[after].tag[0] == "J" and tokens[after].start == at.end:
        particle = text[at.end : tokens[after].end]
        return tokens[after].end, replacement + (fit_particle(replacement, particle) or particle)
    return at.end, replacement


def _transplant(plain: str, written: str, new: str) -> str:
    """A stem's last syllable, inflected as `plain` is in `written`, where two stems inflect alike.

    Contraction is optional after these vowels, and the writer's choice is kept: 띄었다 -> 띠었다, 맞히어 -> 맞추어.
    """
    if not is_syllable(written):
        return ""
    (_, vowel, final), (_, written_vowel, written_final) = split_syllable(plain), split_syllable(written)
    initial, new_vowel, new_final = split_syllable(new)
    alike = any(vowel in vowels and new_vowel in vowels for vowels in ("ㅐㅔ", "ㅣㅢㅟ"))
    alike = alike or (vowel + new_vowel == "ㅣㅜ" and initial != "ㅇ")
    return (
        make_syllable(initial, new_vowel, written_final)
        if alike and written_vowel == vowel and not final + new_final
        else ""
    )


@cache
def _find_tag(predicate: str) -> str:
    """Adjectives and verbs of one shape may inflect differently: 두꺼운, but 업은."""
    return "VA" if Analyzer().lexemes(predicate)[0].tag == "VA" else "VV"
