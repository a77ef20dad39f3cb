"""The teacher's labels as arrays, in our tags."""

import json
import re
from array import array
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from toego.hangul.jamo import to_letters
from toego.morphology.combining import PREDICATE_TAGS, stem_class
from toego.training.corpora import SOURCES
from toego.training.teacher import Label, label_sources, read_labels

Morpheme = tuple[str, str]


BOUNDARY: Morpheme = ("", "BOS")
HANGUL = re.compile("[가-힣ㄱ-ㅎ]+")
_OUR_TAGS = {"SSO": "SS", "SSC": "SS", "SB": "SN", "W_SERIAL": "SN", "UN": "SW"}
_STANDING_FOR_TEXT = ("SL", "SH", "SN", "W_URL", "W_EMAIL", "W_EMOJI", "NNG", "NNP", "SW")


class Silver(NamedTuple):
    """Labelled text. Every line ends in a line feed, which is labelled BOUNDARY."""

    vocabulary: list[Morpheme]
    text: NDArray[np.uint32]
    morphemes: NDArray[np.int32]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]


def load_silver(data: Path, cache: Path) -> Silver:
    path = cache / "silver.npz"
    if not path.exists():
        label_sources(data, cache)
        vocabulary, *arrays = _read(cache)
        np.savez(path, json.dumps(vocabulary), *arrays)
    vocabulary, *arrays = np.load(path).values()
    return Silver([(form, tag) for form, tag in json.loads(str(vocabulary))], *arrays)


def our_morpheme(form: str, tag: str) -> Morpheme:
    """The teacher's morpheme in our terms. One that is neither Hangul nor a sign has no form of its own."""
    form, (tag, _, mark) = to_letters(form), tag.partition("-")
    tag = _OUR_TAGS.get(tag, tag)
    if tag in PREDICATE_TAGS:
        marked = f"{tag}-{mark or 'R'}"
        tag = tag if stem_class(form, marked) == stem_class(form, tag) else marked
    is_sign = tag in ("SF", "SP", "SS", "SE", "SO", "SW") and (len(form) == 1 or set(form) == {"."})
    if is_sign or (tag[0] not in "SW" and HANGUL.fullmatch(form) and len(form) < 16):
        return form, tag
    return "", tag if tag in _STANDING_FOR_TEXT else "SW" if tag[0] == "S" else "NNP"


def merge_roots(labels: list[Label]) -> list[Label]:
    """A root and its suffix are one word: 깨끗하, 조용히."""
    merged: list[Label] = []
    for label in labels:
        tag = label[1]
        if tag[0] == "X" and merged and (tag == "XSM" or (tag[:3] in ("XSA", "XSV") and merged[-1][1] == "XR")):
            root, _, start, _ = merged.pop()
            label = (root + label[0], "MAG" if tag == "XSM" else "V" + tag[2:], start, label[3])
        merged.append(label)
    return merged


def _read(cache: Path) -> Silver:
    numbers: dict[Morpheme, int] = {BOUNDARY: 0}
    lines, tokens, offset = [], array("i"), 0
    for source in tqdm(SOURCES, "reading labels", unit="source"):
        for text, labels in read_labels(cache, source):
            for form, tag, start, end in merge_roots(labels):
                tokens.extend((numbers.setdefault((form, tag), len(numbers)), offset + start, offset + end))
            offset += len(text) + 1
            tokens.extend((0, offset - 1, offset))
            lines.append(text)
    ours: dict[Morpheme, int] = {BOUNDARY: 0}
    renumbered = [0] + [ours.setdefault(our_morpheme(*each), len(ours)) for each in list(numbers)[1:]]
    raw, starts, ends = np.frombuffer(tokens, np.int32).reshape(-1, 3).T
    text_array = np.frombuffer("\n".join([*lines, ""]).encode("utf-32-le"), np.uint32)
    return _mend_finals(Silver(list(ours), text_array, np.array(renumbered, np.int32)[raw], starts, ends))


def _mend_finals(silver: Silver) -> Silver:
    """The teacher calls a final ending connective where no stop follows. Ours is final with or without one."""
    vocabulary, _, morphemes, *_ = silver
    numbers = {morpheme: i for i, morpheme in enumerate(vocabulary)}
    counts = np.bincount(morphemes)
    as_final = np.array([numbers.get((f, "EF"), i) if t == "EC" else i for i, (f, t) in enumerate(vocabulary)])
    share = counts[as_final] / (counts[as_final] + counts)
    is_ending = np.array([tag in ("BOS", "W_EMOJI") or (form, tag) == ("", "SW") for form, tag in vocabulary])
    ends_line = is_ending[np.roll(morphemes, -1)]
    final = (share[morphemes] > 0.85) | (ends_line & (share[morphemes] > 0.04))
    return silver._replace(morphemes=np.where(final, as_final[morphemes], morphemes).astype(np.int32))
