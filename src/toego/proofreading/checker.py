"""The proofreader as users see it: options in, and findings at the offsets of the text as given."""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

from toego.errors import ToegoError
from toego.hangul.normal import Normal, normalise, respace
from toego.morphology.analyzer import Analyzer
from toego.morphology.user_words import Paths, Word
from toego.proofreading.finding import Finding, apply_edits
from toego.proofreading.judge import LEAST_CONFIDENCE
from toego.proofreading.reviser import Reviser
from toego.proofreading.rules.catalogue import Catalogue
from toego.proofreading.selection import list_rules, select_rules
from toego.proofreading.words.wordlist import WordList
from toego.proposal import Proposal
from toego.semantics.confusions import Confusions

__all__ = ["Checker", "list_rules"]

LONGEST_PARAGRAPH = 1500  # characters; a longer line is read in parts, so that its corrections still fit a window
UNSPACED = 12  # characters for each space, from which a line counts as typed without spaces

_PART = rf"[^\r\n]{{1,{LONGEST_PARAGRAPH}}}"
_PARAGRAPHS = re.compile(rf"{_PART}(?![^\r\n])|{_PART}(?<=[.!?] )|{_PART}(?<= )|{_PART}")
_SPACES_BY_HANGUL = r"(?<=[가-힣])[ \t]+(?=\S)|(?<=\S)[ \t]+(?=[가-힣])"


class Checker:
    """Finds spacing, spelling, grammar and wrong-word errors. It is thread-safe and picklable.

    `words` and `dictionaries` are the user's own words, as for `Analyzer`; they are never corrected.
    `terms` maps an unwanted term to the preferred one. `enable` and `disable` name rules or kinds of rule.
    The profile "chat" normalises harder. `confusion_rules` are learnt rule files, and `wordnet` is the table
    that they were learnt with, if it is not the shipped one.
    """

    def __init__(
        self,
        words: Iterable[Word] = (),
        *,
        dictionaries: Paths = (),
        terms: Mapping[str, str] | None = None,
        enable: Iterable[str] = (),
        disable: Iterable[str] = (),
        profile: str = "default",
        confusion_rules: Paths = (),
        wordnet: str | os.PathLike[str] | None = None,
    ) -> None:
        if profile not in LEAST_CONFIDENCE:
            raise ToegoError(f"unknown profile {profile!r}; the profiles are {' and '.join(LEAST_CONFIDENCE)}")
        self.analyzer, self.confusions = Analyzer(words, dictionaries), Confusions(confusion_rules, wordnet)
        running, silenced = select_rules(self.confusions.names, tuple(enable), tuple(disable))
        word_list = WordList(running, terms=terms, chat=profile == "chat")
        self._reviser = Reviser(self.analyzer, Catalogue(running), word_list, self.confusions, profile, silenced)

    def check(self, text: str) -> list[Finding]:
        """The errors in the text, in order and without overlaps. Each line is a paragraph."""
        return self._findings(text, letters=True)

    def correct(self, text: str) -> str:
        """The text with every finding's first suggestion applied."""
        return apply_edits(text, self.check(text))

    def space(self, text: str, reset: bool = False) -> str:
        """The text with spaces changed, and never a letter. `reset` ignores the spaces beside Hangul."""
        return "".join([self._space_line(line, reset) for line in text.splitlines(keepends=True)])

    def _space_line(self, line: str, reset: bool) -> str:
        normal = normalise(line, drop_invisible=True)
        plain = normal.text if normal else line
        if reset:
            spaced = self._restore_spaces(re.sub(_SPACES_BY_HANGUL, "", plain))
        elif len(plain) > UNSPACED * plain.count(" "):
            spaced = self._restore_spaces(plain)
        else:
            spaced = apply_edits(plain, self._findings(plain, letters=False))
        return respace(line, normal, spaced) if normal else spaced

    def _restore_spaces(self, line: str) -> str:
        cuts = self._reviser.corrector.restore_spaces(line)
        if self.analyzer.words:
            cuts = self._reviser.judge.outside_user_words(self.analyzer.lexemes(line), cuts)
        return " ".join([line[start:end] for start, end in pairwise([0, *cuts, len(line)])])

    def _findings(self, text: str, letters: bool) -> list[Finding]:
        normal = normalise(text, drop_invisible=True)
        plain = normal.text if normal else text
        paragraphs = [(found.start(), found[0]) for found in _PARAGRAPHS.finditer(plain) if not found[0].isascii()]
        edits = self._reviser.revise_all([paragraph for _, paragraph in paragraphs], letters)
        return [_finding(text, normal, paragraphs[number][0], edit) for number, edit in edits]


def _finding(text: str, normal: Normal | None, offset: int, edit: Proposal) -> Finding:
    start, end = offset + edit.start, offset + edit.end
    start, end = normal.span(start, end) if normal else (start, end)
    message, confidence = edit.message.replace("\n", " "), round(edit.confidence, 3)
    return Finding(
        start, end, text[start:end], list(edit.suggestions), edit.rule, message, confidence, edit.safe, edit.kind
    )
