"""The proposer that finds a real word written for another: 수학을 가리킨다."""

import os
from collections.abc import Iterable, Sequence

from toego.errors import ToegoError
from toego.morphology.token import Token
from toego.proposal import Proposal, RuleInfo
from toego.semantics.checks import SetCheck, pack_sets, unpack_sets
from toego.semantics.occurrences import Finder
from toego.semantics.rules import OWN_NOUNS, RuleSet, read_rule_file
from toego.semantics.wordnet import Wordnet, WordnetSource, open_wordnet
from toego.storage.arrays import load_part


class Confusions:
    """The shipped confusion sets, and those in `rule_files`, which replace shipped sets of the same words.

    `wordnet` is the table that the user's rules were learnt with. The shipped rules keep to the shipped wordnet.
    """

    def __init__(self, rule_files: Iterable[str | os.PathLike[str]] = (), wordnet: WordnetSource = None) -> None:
        self._arguments = list(rule_files), wordnet
        checks = unpack_sets(load_part("confusions"), open_wordnet())
        own_wordnet = None if wordnet is None else open_wordnet(wordnet)
        for path in self._arguments[0]:
            rule_set = read_rule_file(path)
            words = set(rule_set.name.split("/"))
            checks = [check for check in checks if set(check.outline.name.split("/")) != words]
            checks += unpack_sets(pack_sets([rule_set]), _choose_wordnet(rule_set, own_wordnet, path))
        self.checks = {check.outline.name: check for check in checks}
        self.names = list(self.checks)
        self._by_word: dict[str, list[SetCheck]] = {}
        for check in checks:
            for word in check.outline.scopes:
                self._by_word.setdefault(word, []).append(check)
        self._finder = Finder(pair for check in checks for pair in check.outline.scopes.items())

    def __reduce__(self) -> tuple[object, ...]:
        return Confusions, self._arguments

    def propose(self, text: str, tokens: Sequence[Token]) -> list[Proposal]:
        """Where a word is in several sets, they may each propose a replacement."""
        proposals = []
        for at in self._finder.find(text, tokens):
            for check in self._by_word[at.word]:
                if proposal := check.propose(text, tokens, at):
                    proposals.append(proposal)
        return proposals

    def describe(self) -> list[RuleInfo]:
        sets = [check.rule_set for check in self.checks.values()]
        return [RuleInfo(s.name, "word", s.rules[0].help, s.article, s.wrong, s.right) for s in sets]


def _choose_wordnet(rule_set: RuleSet, own: Wordnet | None, path: str | os.PathLike[str]) -> Wordnet:
    if rule_set.wordnet == "shipped":
        return open_wordnet()
    if own is None:
        raise ToegoError(f"{path}: these rules were learnt with a wordnet table of your own; name that table too")
    for rule in rule_set.rules:
        for _, synset in rule.classes():
            if synset.removesuffix(OWN_NOUNS) not in own.numbers:
                raise ToegoError(f"{path}: the class {synset} is not in the wordnet given")
    return own
