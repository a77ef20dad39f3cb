"""The user's own words. They get a small automaton of their own, so the model is never rebuilt."""

import os
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from toego.errors import ToegoError
from toego.hangul.jamo import is_syllable
from toego.morphology.combining import PREDICATE_TAGS
from toego.morphology.entries import LONGEST_FORM, NAT, Entry, compile_entries, split_stem
from toego.storage.arrays import Arrays
from toego.storage.text import read_text

USER_TAGS = ("NNG", "NNP", "NNB", "NP", "NR", "VV", "VA", "VX", "MM", "MAG", "MAJ", "IC", "XPN", "XSN", "XR", "SL")

Word = str | tuple[str, str]
Paths = Iterable[str | os.PathLike[str]]


class UserWord(NamedTuple):
    form: str
    tag: str
    score: float = 0  # in nats; a higher one makes the word likelier


def gather(words: Iterable[Word], dictionaries: Paths) -> list[UserWord]:
    if isinstance(words, str) or isinstance(dictionaries, str | os.PathLike):
        raise TypeError("words and dictionaries are lists")
    found = [each for word in words for each in (_guess(word) if isinstance(word, str) else [_checked(*word)])]
    return list(dict.fromkeys(found + [word for path in dictionaries for word in read_dictionary(path)]))


def read_dictionary(path: str | os.PathLike[str]) -> Iterator[UserWord]:
    """Lines of `form`, `form<TAB>tag` or `form<TAB>tag<TAB>score`, as in Kiwi's user dictionaries."""
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        form, *rest = (field.strip() for field in line.partition("\t#")[0].strip().split("\t"))
        try:
            if len(rest) > 2:
                raise ToegoError("expected a form, a tag and a score at most")
            if not rest:
                yield from _guess(form)
            elif "+" in rest[0]:
                raise ToegoError("a line gives one morpheme, not a ready-made analysis")
            else:  # a variant is given as `variant<TAB>form/TAG`
                yield _checked(form, rest[0].rpartition("/")[2], *map(float, rest[1:]))
        except (ToegoError, ValueError) as error:
            raise ToegoError(f"{os.fspath(path)}:{number}: {error}") from error


def compile_words(words: Sequence[UserWord], arrays: Arrays) -> tuple[Sequence[int], Sequence[int], dict[int, str]]:
    """The automaton, its records, and the form of each record."""
    entries, records = [], array("I", [0])
    for form, tag, score in words:
        spelling, socket = form, 0
        if tag.startswith(PREDICATE_TAGS):
            spelling, signature = split_stem(form, tag)
            sockets = bytes(arrays["signatures"]).decode().split("\n")
            if signature not in sockets:
                raise ToegoError(f"cannot inflect {form}/{tag}")
            socket = sockets.index(signature)
        stand_in = arrays["user_morphemes"][USER_TAGS.index(tag.partition("-")[0])]
        entries.append((spelling, Entry(((stand_in, 0, len(form)),), -round(NAT * score), socket=socket)))
    nodes, offsets = compile_entries(entries, records)
    return nodes, records, {offset: words[i].form for i, offset in offsets.items()}


def _guess(word: str) -> list[UserWord]:
    """A bare word is a name. One in 다 may as well be a verb or an adjective."""
    name = _checked(word, "NNP")
    stem = name.form[:-1]
    is_predicate = name.form.endswith("다") and is_syllable(stem[-1:])
    return [name, *(UserWord(stem, tag) for tag in ("VV", "VA") if is_predicate)]


def _checked(form: str, tag: str, score: float = 0) -> UserWord:
    form = " ".join(normalize("NFC", form).split())
    base, _, mark = tag.partition("-")
    if base not in USER_TAGS or mark not in ("", "I", "R"):
        raise ToegoError(f"the tag of {form!r} is {tag!r}, not one of {', '.join(USER_TAGS)}")
    if not 0 < len(form) <= LONGEST_FORM:
        raise ToegoError(f"a word has 1 to {LONGEST_FORM} characters, and {form[:40]!r} has {len(form)}")
    if base in PREDICATE_TAGS and not is_syllable(form[-1]):
        raise ToegoError(f"the stem {form!r} does not end in Hangul")
    if not abs(score) < 1000:
        raise ToegoError(f"the score of {form!r} is out of range")
    return UserWord(form, tag, score)
