"""The proofreader: text -> analysis -> proposals -> judge -> findings."""

import os
import re
from bisect import insort
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise
from typing import Any

from toego.correction.corrector import Corrector
from toego.errors import ToegoError
from toego.hangul.normal import Normal, normalise, respace
from toego.morphology.analyzer import Analyzer
from toego.morphology.matches import WINDOW
from toego.morphology.token import Token
from toego.morphology.user_words import Paths, Word
from toego.proofreading.evidence import gather_cases
from toego.proofreading.finding import Finding, apply_findings
from toego.proofreading.judge import LEAST_CONFIDENCE, STATISTICAL, Judge
from toego.proofreading.revision import apply_edits, compose, widen
from toego.proofreading.rules.catalogue import Catalogue
from toego.proofreading.selection import list_rules, select_rules
from toego.proofreading.words.wordlist import WordList
from toego.proposal import Proposal
from toego.semantics.confusions import Confusions

__all__ = ["Checker", "list_rules"]

PASSES = 4  # one correction can bring another to light
LONGEST_PARAGRAPH = 1500  # characters; a longer line is read in parts, so that its corrections still fit a window
UNSPACED = 12  # characters for each space, from which a line counts as typed without spaces

_PART = rf"[^\r\n]{{1,{LONGEST_PARAGRAPH}}}"
_PARAGRAPHS = re.compile(rf"{_PART}(?![^\r\n])|{_PART}(?<=[.!?] )|{_PART}(?<= )|{_PART}")
_HANGUL = re.compile("[가-힣]")
_SPACES_BY_HANGUL = re.compile(r"(?<=[가-힣])[ \t]+(?=\S)|(?<=\S)[ \t]+(?=[가-힣])")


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
        running, self._silenced = select_rules(self.confusions.names, tuple(enable), tuple(disable))
        self._catalogue, self._words = Catalogue(running), WordList(running, terms=terms, chat=profile == "chat")
        self._profile = profile
        self.__setstate__({})

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_corrector", "_judge")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._corrector, self._judge = Corrector(), Judge(self._profile, [word.form for word in self.analyzer.words])

    def check(self, text: str) -> list[Finding]:
        """The errors in the text, in order and without overlaps. Each line is a paragraph."""
        return self._findings(text, letters=True)

    def correct(self, text: str) -> str:
        """The text with every finding's first suggestion applied."""
        return apply_findings(text, self.check(text))

    def space(self, text: str, reset: bool = False) -> str:
        """The text with spaces changed, and never a letter. `reset` ignores the spaces beside Hangul."""
        return "".join([self._space_line(line, reset) for line in text.splitlines(keepends=True)])

    def _space_line(self, line: str, reset: bool) -> str:
        normal = normalise(line, drop_invisible=True)
        plain = normal.text if normal else line
        if reset:
            spaced = self._restore_spaces(_SPACES_BY_HANGUL.sub("", plain))
        elif len(plain) > UNSPACED * plain.count(" "):
            spaced = self._restore_spaces(plain)
        else:
            spaced = apply_findings(plain, self._findings(plain, letters=False))
        return respace(line, normal, spaced) if normal else spaced

    def _restore_spaces(self, line: str) -> str:
        cuts = self._corrector.restore_spaces(line)
        if self.analyzer.words:
            cuts = self._judge.outside_user_words(self.analyzer.lexemes(line), cuts)
        return " ".join([line[start:end] for start, end in pairwise([0, *cuts, len(line)])])

    def _findings(self, text: str, letters: bool) -> list[Finding]:
        normal = normalise(text, drop_invisible=True)
        plain = normal.text if normal else text
        paragraphs = [(found.start(), found[0]) for found in _PARAGRAPHS.finditer(plain) if _HANGUL.search(found[0])]
        revisions = [self._revise(paragraph, letters, ()) for _, paragraph in paragraphs]
        # A noun that looks mistyped in the same way again and again is a name.
        doubted = Counter(noun for _, nouns in revisions for noun in nouns)
        names = {noun for noun, count in doubted.items() if count > 1}
        edits = [
            self._revise(paragraph, letters, names)[0] if names.intersection(nouns) else found
            for (_, paragraph), (found, nouns) in zip(paragraphs, revisions, strict=True)
        ]
        if letters and self._catalogue.needs_document:
            self._add_consistency([paragraph for _, paragraph in paragraphs], edits)
        return [
            _finding(text, normal, offset, edit)
            for (offset, _), found in zip(paragraphs, edits, strict=True)
            for edit in found
        ]

    def _revise(self, paragraph: str, letters: bool, names: Collection[str]) -> tuple[list[Proposal], list[str]]:
        """Correct until nothing is left. Returns the edits to the paragraph, and the nouns taken for typos."""
        edits: list[Proposal] = []
        nouns: list[str] = []
        made_by_rule: set[tuple[str, str]] = set()
        text = paragraph
        for _ in range(PASSES):
            tokens = self.analyzer.lexemes(text)
            proposals = self._propose(text, tokens, letters, names, nouns)
            if not proposals:
                break
            settled = [each for each in self._judge.settle(text, tokens, proposals) if each.rule not in self._silenced]
            # Statistics may not undo what a rule has done.
            found = [
                each
                for each in widen(text, settled)
                if each.rule not in STATISTICAL or (each.suggestions[0], text[each.start : each.end]) not in made_by_rule
            ]
            made_by_rule |= {(text[e.start : e.end], e.suggestions[0]) for e in found if e.rule not in STATISTICAL}
            edits, text = compose(edits, text, found), apply_edits(text, found)
            if not found or len(text) > WINDOW:
                break
        return [edit for edit in edits if edit.suggestions[0] != paragraph[edit.start : edit.end]], nouns

    def _propose(
        self, text: str, tokens: list[Token], letters: bool, names: Collection[str], nouns: list[str]
    ) -> list[Proposal]:
        proposals = self._catalogue.propose(text, tokens) + self._words.propose(text, tokens)
        if letters:
            proposals += self.confusions.propose(text, tokens)
        else:
            proposals = [each for each in proposals if _only_spaces(text, each)]
        for cases in gather_cases(text, tokens, self._corrector.decoder, self.analyzer, letters):
            doubted = set()
            for case, proposal in self._judge.score(cases, alone=" " not in text):
                if case.change.slip and case.left.tag in ("NNG", "NNP"):
                    if case.left.form in names:
                        continue
                    doubted.add(case.left.form)
                proposals.append(proposal)
            nouns += doubted
        return proposals

    def _add_consistency(self, paragraphs: list[str], edits: list[list[Proposal]]) -> None:
        """Add what only the whole document shows, where nothing else has been found."""
        for number, proposal in self._catalogue.propose_document([(p, self.analyzer.lexemes(p)) for p in paragraphs]):
            [edit] = widen(paragraphs[number], [proposal])
            is_free = all(other.end <= edit.start or edit.end <= other.start for other in edits[number])
            if is_free and edit.rule not in self._silenced:
                insort(edits[number], edit)


def _only_spaces(text: str, proposal: Proposal) -> bool:
    return "".join(text[proposal.start : proposal.end].split()) == "".join(proposal.suggestions[0].split())


def _finding(text: str, normal: Normal | None, offset: int, edit: Proposal) -> Finding:
    start, end = offset + edit.start, offset + edit.end
    start, end = normal.span(start, end) if normal else (start, end)
    message, confidence = edit.message.replace("\n", " "), round(edit.confidence, 3)
    return Finding(start, end, text[start:end], list(edit.suggestions), edit.rule, message, confidence, edit.safe, edit.kind)
