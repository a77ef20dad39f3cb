"""The rule catalogue as a proposer."""

from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter

from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token
from toego.proofreading.rules.agreement import find_misfit_particles
from toego.proofreading.rules.consistency import DOCUMENT_CHECKS, Paragraph
from toego.proofreading.rules.patterns import Site
from toego.proofreading.rules.permitted import joins_monosyllables
from toego.proofreading.rules.rulebook import load_rules
from toego.proofreading.rules.triggers import Triggers
from toego.proposal import Proposal, RuleInfo

LONGEST_WORD = 12
_START = attrgetter("start")


def describe_rules() -> list[RuleInfo]:
    return [rule.describe() for rule in load_rules().values()]


class Catalogue:
    """Runs the rules named in `enabled`; names of other proposers' rules are passed over."""

    def __init__(self, enabled: Collection[str]) -> None:
        self._rules = {name: rule for name, rule in load_rules().items() if name in enabled}
        self._patterns = [(rule, pattern, level) for rule in self._rules.values() for pattern, level in rule.patterns]
        self._triggers = Triggers([pattern for _, pattern, _ in self._patterns])
        self.needs_document = any(name in self._rules for name in DOCUMENT_CHECKS)

    def __reduce__(self) -> tuple[type["Catalogue"], tuple[list[str]]]:
        return Catalogue, (list(self._rules),)

    def propose(self, text: str, tokens: list[Token]) -> list[Proposal]:
        """Edits that touch might undo each other or add one space twice, so of those only the surest is made."""
        proposals: list[Proposal] = []
        for proposal in sorted(self._match(text, tokens), key=_START):
            if not proposals or proposals[-1].end < proposal.start:
                proposals.append(proposal)
            elif proposals[-1].confidence < proposal.confidence:
                proposals[-1] = proposal
        return proposals

    def propose_document(self, paragraphs: Sequence[Paragraph]) -> list[tuple[int, Proposal]]:
        """What only the whole document shows, each with the index of its paragraph."""
        return sorted(
            (number, self._rules[name].propose(start, end, replacement, "likely"))
            for name, check in DOCUMENT_CHECKS.items()
            if name in self._rules
            for number, start, end, replacement in check(paragraphs)
        )

    def _match(self, text: str, tokens: list[Token]) -> Iterator[Proposal]:
        for name, start, end, fitted, level in find_misfit_particles(text, tokens):
            if name in self._rules:
                yield self._rules[name].propose(start, end, fitted, level)
        for number, site in self._triggers.find(text, tokens):
            rule, pattern, level = self._patterns[number]
            if (
                not any(exception.matches(text, tokens, *site[:4]) for exception in rule.exceptions)
                and not _is_protected(text, tokens, site)
                and (edit := pattern.mend(text, site))
            ):
                start, end, new = edit
                if not (start == end and new == " " and joins_monosyllables(text, tokens, start)):
                    yield rule.propose(start, end, new, level)


def _is_listed(token: Token) -> bool:
    """A standard word, or a long noun that some dictionary has, as names are: 안와르 is not 안 와."""
    lexicon = load_lexicon()
    is_long_noun = token.tag in ("NNG", "NNP") and len(token.form) > 2
    return (token.tag[0] in "NM" and lexicon.is_standard(token.form)) or (is_long_noun and lexicon.is_known(token.form))


def _is_protected(text: str, tokens: Sequence[Token], site: Site) -> bool:
    """Whether the focus is only a part of an address or of a dictionary word."""
    is_standard = load_lexicon().is_standard
    if site.literal:
        return any(
            token.start <= site.start
            and token.end >= site.end
            and token.end - token.start > site.end - site.start
            and (token.tag.startswith("W_") or _is_listed(token))
            for token in tokens[max(site.before, 0) : site.after + 1]
        )
    if site.start < site.end:
        return False
    # The analyser may take a word apart: 단것, 온수, 되는대로, 못살다.
    first = max(site.start - LONGEST_WORD, 0)
    head = text[first : site.start].rpartition(" ")[2].lstrip("\"'“‘([")
    following = tokens[site.after]
    if is_standard(head + following.form, "VV" if following.tag[0] == "V" else None):
        return True
    rest = text[site.start : site.start + LONGEST_WORD].partition(" ")[0]
    return any(is_standard(head + rest[:length]) for length in range(len(following.form) + 1, len(rest) + 1))
