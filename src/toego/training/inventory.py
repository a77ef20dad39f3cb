"""Which morphemes the analyser knows, and their numbers."""

from collections import Counter
from pathlib import Path

import numpy as np

from toego.morphology.combining import PREDICATE_TAGS, stem_class
from toego.morphology.endings import canonical
from toego.morphology.user_words import USER_TAGS
from toego.training.dictionaries import dictionary_endings, headwords, sejong_counts, standard_words
from toego.training.silver import BOUNDARY, Morpheme, Silver

UNKNOWN_NOUNS = [("", "NNG"), ("", "NNP")]
USER_MORPHEMES = [("", f"{tag}-user") for tag in USER_TAGS]
SCRIPTS = [("", tag) for tag in ("SL", "SN", "SH", "W_URL", "W_EMAIL", "W_EMOJI", "SW")]

# How many contexts a word is taken to have been seen in, for being listed somewhere.
STANDARD_PRIOR, HEADWORD_PRIOR, ENDING_PRIOR, USER_PRIOR = 0.7, 0.1, 0.3, 60


class Inventory:
    """The first `modelled` morphemes have statistics, the commonest first. Later ones are only ever shown."""

    def __init__(self, silver: Silver, data: Path) -> None:
        seen: Counter[Morpheme] = Counter()
        for (form, tag), count in zip(silver.vocabulary, np.bincount(silver.morphemes).tolist(), strict=False):
            seen[canonical(form, tag), tag] += count
        self.prior = _listed(data, seen)
        kept = [m for m, count in seen.most_common() if count > (2 if m[1][0] in "EJ" else 1) or m in self.prior]
        self.morphemes = list(dict.fromkeys([BOUNDARY, *kept, *UNKNOWN_NOUNS, *SCRIPTS, *sorted(self.prior)]))
        self.modelled = len(self.morphemes)
        self._numbers = {morpheme: i for i, morpheme in enumerate(self.morphemes)}
        self.rare = [m for m, count in seen.items() if count <= 2 and m[0] and m not in self.prior]

    def __contains__(self, morpheme: Morpheme) -> bool:
        form, tag = morpheme
        return self._numbers.get((canonical(form, tag), tag), self.modelled) < self.modelled

    def number(self, morpheme: Morpheme) -> int:
        """The number of a morpheme as it is shown; a new one gets the next."""
        if morpheme not in self._numbers:
            self._numbers[morpheme] = len(self.morphemes)
            self.morphemes.append(morpheme)
        return self._numbers[morpheme]

    def modelled_as(self, morpheme: Morpheme) -> int:
        """The number of the morpheme whose statistics stand for this one's."""
        form, tag = morpheme
        if morpheme in self:
            return self._numbers[canonical(form, tag), tag]
        return self._numbers["", "NNP" if tag == "NNP" else "SW" if tag[0] == "S" else "NNG"]


def _listed(data: Path, seen: Counter[Morpheme]) -> Counter[Morpheme]:
    """What the dictionaries add, in the teacher's conventions: 공부하다 is 공부 + 하."""
    forms = {form for (form, tag), count in seen.items() if count > 1}
    nouns = {form for form, tag in seen if tag in ("NNG", "MAG")}
    prior: Counter[Morpheme] = Counter()

    def add(form: str, tag: str, weight: float) -> None:
        derived = tag in PREDICATE_TAGS and any(form.removesuffix(s) in nouns for s in _SUFFIXES if form.endswith(s))
        if len(form) < 9 and ((form, tag) in seen or not (derived or (form in forms and weight < STANDARD_PRIOR))):
            prior[form, tag] += weight  # type: ignore[assignment]

    standard = standard_words(data)
    for form, tag in standard:
        add(form, tag, STANDARD_PRIOR)
        if tag in PREDICATE_TAGS and form[-1] in "걷묻굽곱" and stem_class(form, tag) != "regular" and len(form) == 1:
            add(form, f"{tag}-R", STANDARD_PRIOR)
    for (form, tag), count in sejong_counts(data).items():
        if count > 2 and len(form) > 1 and ((form, tag) in seen or form not in forms):
            add(form, tag, 0.2 * count**0.5)
    for form, tag in headwords(data):
        if (form, tag) in seen or (tag == "VV" and form not in forms and not form.endswith(_SUFFIXES)):
            add(form, tag, HEADWORD_PRIOR)
    ending_forms = {form for (form, tag), count in seen.items() if tag[0] == "E" and count > 2}
    for form in {canonical(form, "EC") for form in dictionary_endings(data)} - ending_forms:
        prior.update({(form, "EC"): ENDING_PRIOR, (form, "EF"): ENDING_PRIOR})
    prior.update(dict.fromkeys(USER_MORPHEMES, USER_PRIOR))
    return prior


_SUFFIXES = ("하", "되", "시키", "스럽", "당하", "받", "거리", "대")
