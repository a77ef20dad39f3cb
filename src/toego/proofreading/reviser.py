"""Paragraphs -> analysis -> proposals -> judge -> edits, over and over until nothing is left."""

import re
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import compress
from typing import Any

from toego.correction.corrector import Corrector
from toego.morphology.analyzer import WINDOW, Analyzer
from toego.morphology.token import Token
from toego.proofreading.edits import compose, growth_of, widen
from toego.proofreading.finding import apply_edits
from toego.proofreading.judge import STATISTICAL, Judge
from toego.proofreading.rules.catalogue import Catalogue
from toego.proofreading.words.wordlist import WordList
from toego.proposal import Proposal
from toego.semantics.confusions import Confusions

PASSES = 5  # one correction can bring another to light

_SENTENCE_END = re.compile(r"(?<=[다요][.!?]) |\Z")


class Task:
    """What the passes over one paragraph share."""

    __slots__ = ("doubted", "letters", "made_by_rule", "names", "spelt_by_rule")

    def __init__(self, letters: bool, names: Collection[str] = ()) -> None:
        self.letters, self.names = letters, names
        self.doubted: list[str] = []  # the nouns taken for typos
        self.made_by_rule: set[tuple[str, str]] = set()  # statistics may not undo these
        self.spelt_by_rule: set[str] = set()  # nor respell these words


class Reviser:
    def __init__(
        self,
        analyzer: Analyzer,
        catalogue: Catalogue,
        word_list: WordList,
        confusions: Confusions,
        profile: str,
        silenced: Collection[str],
    ) -> None:
        self.analyzer, self.catalogue, self.word_list, self.confusions = analyzer, catalogue, word_list, confusions
        self.profile, self.silenced = profile, silenced
        self.corrector, self.judge = Corrector(), Judge(profile, analyzer)

    def __reduce__(self) -> tuple[Any, ...]:
        return Reviser, (self.analyzer, self.catalogue, self.word_list, self.confusions, self.profile, self.silenced)

    def revise_all(self, paragraphs: list[str], letters: bool) -> list[tuple[int, Proposal]]:
        """Each edit, in order, with the number of its paragraph. Without `letters`, only spaces change."""
        tasks = [Task(letters) for _ in paragraphs]
        edits = list(map(self._revise, paragraphs, tasks))
        # A noun that looks mistyped in the same way again and again is a name.
        if len(doubted := [noun for task in tasks for noun in task.doubted]) > 1:
            names = {noun for noun, count in Counter(doubted).items() if count > 1}
            for number, task in enumerate(tasks):
                if names.intersection(task.doubted):
                    edits[number] = self._revise(paragraphs[number], Task(letters, names))
        if letters and self.catalogue.needs_document:
            self._add_consistency(paragraphs, edits)
        return [(number, edit) for number, found in enumerate(edits) for edit in found]

    def _revise(self, text: str, task: Task, passes: int = PASSES) -> list[Proposal]:
        """Whole-word edits. Only the sentences that a pass has changed get another."""
        tokens = self.analyzer.lexemes(text)
        if not (proposals := self._propose(text, tokens, task, passes == PASSES)):
            return []
        edits = []
        for edit in widen(text, [e for e in self.judge.settle(text, tokens, proposals) if e.rule not in self.silenced]):
            typed, meant = text[edit.start : edit.end], edit.suggestions[0]
            if edit.rule not in STATISTICAL:
                task.made_by_rule.add((typed, meant))
                task.spelt_by_rule.update(meant.split() if edit.kind != "spacing" else ())
            elif (meant, typed) in task.made_by_rule or (edit.kind != "spacing" and typed in task.spelt_by_rule):
                continue
            edits.append(edit)
        revised = apply_edits(text, edits)
        later = [
            edit._replace(start=start + edit.start, end=start + edit.end)
            for start, end in _changed_sentences(revised, edits)
            if passes > 1 and end - start <= WINDOW
            for edit in self._revise(revised[start:end], task, passes - 1)
        ]
        edits = compose(edits, revised, later) if later else edits
        return [edit for edit in edits if edit.suggestions[0] != text[edit.start : edit.end]]

    def _propose(self, text: str, tokens: list[Token], task: Task, is_first_pass: bool) -> list[Proposal]:
        proposals = self.catalogue.propose(text, tokens) + self.word_list.propose(text, tokens)
        if task.letters:
            proposals += self.confusions.propose(text, tokens)
        doubted = {}
        for case, proposal in self.judge.hear(text, tokens, self.corrector.decoder, task.letters, sorted(proposals)):
            if case.change.slip and case.left.tag in ("NNG", "NNP"):
                if case.left.form in task.names:
                    continue
                if is_first_pass:
                    doubted[text.rfind(" ", 0, proposal.start)] = case.left.form  # once a word
            proposals.append(proposal)
        task.doubted += doubted.values()
        return proposals if task.letters else _only_spaces(text, proposals)

    def _add_consistency(self, paragraphs: list[str], edits: list[list[Proposal]]) -> None:
        """Add what only the whole document shows, where nothing else has been found."""
        for number, proposal in self.catalogue.propose_document([(p, self.analyzer.lexemes(p)) for p in paragraphs]):
            [edit] = widen(paragraphs[number], [proposal])
            is_free = all(other.end <= edit.start or edit.end <= other.start for other in edits[number])
            if is_free and edit.rule not in self.silenced:
                insort(edits[number], edit)


def _changed_sentences(revised: str, edits: list[Proposal]) -> Iterator[tuple[int, int]]:
    ends = [found.start() for found in _SENTENCE_END.finditer(revised)]
    growth, done = 0, -1
    for edit in edits:
        start, growth = edit.start + growth, growth + growth_of(edit)
        for i in range(max(bisect_left(ends, start), done + 1), bisect_left(ends, edit.end + growth) + 1):
            yield ends[i - 1] + 1 if i else 0, ends[i]
            done = i


def _only_spaces(text: str, proposals: list[Proposal]) -> list[Proposal]:
    """Those that change no letter, and do not split a misspelt word: 몇일 is not 몇 일."""
    keeps = ["".join(text[p.start : p.end].split()) == "".join(p.suggestions[0].split()) for p in proposals]
    words = [p for p, kept in zip(proposals, keeps, strict=True) if not kept and " " not in p.suggestions[0]]
    return [p for p in compress(proposals, keeps) if not any(w.start < p.end and p.start < w.end for w in words)]
