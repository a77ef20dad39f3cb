"""The proposer that finds a real word written for another: 수학을 가리킨다."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from math import exp

from toego.errors import ToegoError
from toego.hangul.particles import fit_particle
from toego.morphology.token import Token
from toego.proposal import Proposal, RuleInfo
from toego.semantics.context import Context, Scorer, read_context
from toego.semantics.decision import Evidence, find_evidence
from toego.semantics.occurrences import Finder, Occurrence, fit_replacement, meets_constraints
from toego.semantics.rules import OWN_NOUNS, Rule, RuleSet, read_rule_file
from toego.semantics.wordnet import Wordnet, WordnetSource, open_wordnet
from toego.storage.arrays import load_part

ROLE_NAMES = {"subject": "주어", "object": "목적어", "adverbial": "부사어"}
ODDS_AT_THRESHOLD = 3.0  # that a finding is right
UNSCORED_LEAD = 1.0  # given to a rule that has no learnt score, when its classes or constraints are met
AMBIGUITY_COST = 3.0  # the further lead needed where the argument suits the written word in another sense


class Confusions:
    """The shipped confusion sets, and those in `rule_files`, which replace shipped sets of the same words.

    `wordnet` is the table that the user's rules were learnt with. The shipped rules keep to the shipped wordnet.
    """

    def __init__(self, rule_files: Iterable[str | os.PathLike[str]] = (), wordnet: WordnetSource = None) -> None:
        self._arguments = list(rule_files), wordnet
        self._part = load_part("confusions")
        index: dict[str, list[list[str]]] = json.loads(bytes(self._part["index"]))
        self._rows = {name: row for row, name in enumerate(index)}
        self._checks: dict[str, SetCheck] = {}
        own_wordnet = None if wordnet is None else open_wordnet(wordnet)
        for path in self._arguments[0]:
            rule_set = read_rule_file(path)
            for same in [name for name in index if set(name.split("/")) == set(rule_set.name.split("/"))]:
                del index[same]
            index[rule_set.name] = list_triggers(rule_set)
            self._checks[rule_set.name] = SetCheck(rule_set, _choose_wordnet(rule_set, own_wordnet, path))
        self.names = list(index)
        self._sets: dict[str, list[str]] = {}
        for name, triggers in index.items():
            for word, _ in triggers:
                self._sets.setdefault(word, []).append(name)
        self._finder = Finder(trigger for triggers in index.values() for trigger in triggers)

    def __reduce__(self) -> tuple[object, ...]:
        return Confusions, self._arguments

    def propose(self, text: str, tokens: Sequence[Token]) -> list[Proposal]:
        proposals = []
        for occurrence in self._finder.find(text, tokens):
            found = [p for name in self._sets[occurrence.word] if (p := self[name].propose(text, tokens, occurrence))]
            if found:
                proposals.append(max(found, key=lambda proposal: proposal.confidence))
        return sorted(proposals)

    def describe(self) -> list[RuleInfo]:
        sets = [self._read(name) for name in self.names]
        return [RuleInfo(s.name, "word", s.rules[0].help, s.article, s.wrong, s.right) for s in sets]

    def __getitem__(self, name: str) -> "SetCheck":
        if name not in self._checks:
            self._checks[name] = SetCheck(self._read(name), open_wordnet())
        return self._checks[name]

    def _read(self, name: str) -> RuleSet:
        if name in self._checks:
            return self._checks[name].rule_set
        row, starts = self._rows[name], self._part["starts"]
        return RuleSet.from_fields(json.loads(bytes(self._part["sets"][starts[row] : starts[row + 1]])))


class SetCheck:
    """One confusion set, ready to judge occurrences of its words."""

    def __init__(self, rule_set: RuleSet, wordnet: Wordnet) -> None:
        self.rule_set = rule_set
        self.wordnet = wordnet
        self._scorer = Scorer(rule_set)
        self._rules = {(rule.word, rule.replacement): rule for rule in rule_set.rules}

    def propose(self, text: str, tokens: Sequence[Token], at: Occurrence) -> Proposal | None:
        rules = [r for r in self.rule_set.rules if r.word == at.word and r.enabled and meets_constraints(r, text, at)]
        if not rules:
            return None
        context = read_context(tokens, at, self.wordnet)
        scores = self._scorer.score(context)
        verdicts = list(self._judge(rules, scores, tokens, context))
        if not verdicts or scores.get(verdicts[0][1].replacement, 0) < max(scores.values(), default=0):
            return None  # also where a third word, whose own rule did not fire, fits best
        lead, rule, evidence = verdicts[0]
        fitted = [fit_replacement(other.replacement, rule.scope, text, tokens, at) for _, other, _ in verdicts]
        end = fitted[0][0]
        suggestions = tuple(dict.fromkeys(form for _, form in fitted if form != text[at.start : end]))
        if not suggestions:
            return None
        message = f"{rule.help} {_give_reason(rule, evidence, context)}"
        confidence = 1 / (1 + exp(-lead) / ODDS_AT_THRESHOLD)
        return Proposal(at.start, end, suggestions, self.rule_set.name, message, "word", confidence)

    def find_evidence(self, rule: Rule, tokens: Sequence[Token], context: Context) -> Evidence | None:
        reverse = self._rules.get((rule.replacement, rule.word))
        return find_evidence(rule, reverse, tokens, context.arguments, self.wordnet)

    def _judge(
        self, rules: list[Rule], scores: dict[str, float], tokens: Sequence[Token], context: Context
    ) -> Iterator[tuple[float, Rule, Evidence | None]]:
        """The rules that fire, the best replacement first, each with how far it passes its threshold."""
        for rule in sorted(rules, key=lambda rule: -scores.get(rule.replacement, 0)):
            if not scores:
                evidence = self.find_evidence(rule, tokens, context)
                if not rule.decision or (evidence and not evidence.excused):
                    yield UNSCORED_LEAD, rule, evidence
            elif (lead := scores.get(rule.replacement, 0) - scores.get(rule.word, 0) - rule.threshold) > 0:
                evidence = self.find_evidence(rule, tokens, context)
                if (lead := lead - AMBIGUITY_COST * bool(evidence and evidence.ambiguous)) > 0:
                    yield lead, rule, evidence


def list_triggers(rule_set: RuleSet) -> list[list[str]]:
    """The words that a set checks, each with its scope."""
    return [list(pair) for pair in dict.fromkeys((rule.word, rule.scope) for rule in rule_set.rules if rule.enabled)]


def quote(word: str, particle: str) -> str:
    return f"‘{word}’{fit_particle(word, particle) or particle}"


def _give_reason(rule: Rule, evidence: Evidence | None, context: Context) -> str:
    verdict = f"{quote(rule.replacement, '이')} 어울립니다."
    if evidence:
        noun, noun_class = evidence.noun, evidence.noun_class
        argument, title = f"{ROLE_NAMES[noun_class.role]} {quote(noun, '은')}", noun_class.title()
        if title == noun:
            return f"{ROLE_NAMES[noun_class.role]} ‘{noun}’에는 {verdict}"
        return f"{argument} ‘{title}’{' 따위' if noun_class.name == '-' else ''}의 부류에 들므로 {verdict}"
    if near := list(dict.fromkeys(word for slot in context.slots[:2] for word in slot)):
        return f"앞뒤에 쓰인 {', '.join(f'‘{word}’' for word in near)} 등으로 보아 {verdict}"
    return f"이 자리에는 {verdict}"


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
