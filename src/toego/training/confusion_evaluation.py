"""The confusion rules on text that they were not trained on."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

from wcwidth import wcswidth

from toego.morphology.analyzer import Analyzer
from toego.proposal import Proposal
from toego.semantics.classes import count_nouns, format_decision, learn_classes
from toego.semantics.confusions import Confusions
from toego.semantics.decision import find_evidence
from toego.semantics.dependents import NAMING_TAGS
from toego.semantics.rules import Rule
from toego.semantics.wordnet import open_wordnet
from toego.training.argument_evaluation import print_parser_table
from toego.training.confusion_sets import NOISY, WRITTEN, Corpus, Entry, Excerpt, collect_uses, read_entries
from toego.training.confusions import Use, gather_uses, read_uses, swap
from toego.training.corpora import SOURCES, read_lines, read_text

# The pairs of Table 10 in So, Lee and Kwon (2011), and the one that their text works through: (right, wrong).
PUBLISHED_PAIRS = ("가르치다", "가리키다"), ("늘리다", "늘이다"), ("드러내다", "들어내다"), ("마치다", "맞히다")
CUTS = {
    "classes, as published": {},
    "  with no depth limit": {"limit_depth": False},
    "  with full recursion": {"stop_early": False},
    "  with both changes": {"stop_early": False, "limit_depth": False},
}
TEST_FILE = Path(__file__).parent / "data" / "wrong-words-test.txt"
MARK = re.compile(r"\{(.+?)\|(.+?)\}")
MOST_TRIED = 150  # held-out uses of a word

Row = tuple[int, float, float]  # rules, swaps detected, right uses of the other verb flagged


class Corrector:
    """The confusion rules alone."""

    def __init__(self) -> None:
        self.analyzer, self.confusions = Analyzer(), Confusions()

    def find(self, text: str) -> list[Proposal]:
        """The surest proposal for each word."""
        proposals = sorted(self.confusions.propose(text, self.analyzer.lexemes(text)), key=lambda p: p.confidence)
        return list({proposal.start: proposal for proposal in proposals}.values())

    def __call__(self, text: str) -> str:
        for found in sorted(self.find(text), reverse=True):
            text = text[: found.start] + found.suggestions[0] + text[found.end :]
        return text


def print_tables(data: Path, cache: Path) -> None:
    entries, correct = read_entries(), Corrector()
    corpus, held_out = collect_uses(data, cache, entries), collect_uses(data, cache, entries, held_out=True)
    print_parser_table(data / "dev/klue-dp-dev-even.tsv")
    print_parser_table(data / "tagged/klue-dp/klue-dp-v1.1_train.first1000.tsv.xz")
    print_published_table(entries, corpus, held_out, correct)
    print_directions(entries, held_out, correct)
    print_written_test(correct)
    print_alarms(data, correct)


def print_published_table(entries: list[Entry], corpus: Corpus, held_out: Corpus, correct: Corrector) -> None:
    """Held-out uses of the common verb, with an object, are swapped; the rare verb's own uses give the false alarms."""
    print(f"\n{'pair':18}{'method':32}{'rules':>6}{'removed':>9}{'detected':>10}{'false alarms':>14}")
    rows: dict[str, list[tuple[float, ...]]] = {}
    for right, wrong in PUBLISHED_PAIRS:
        entry = next(entry for entry in entries if {right, wrong} <= set(entry.words))
        methods = dict(_compare_methods(entry, right, wrong, corpus, held_out, correct))
        for method, (rules, detected, alarms) in methods.items():
            removed = 1 - rules / methods["noun lists"][0]
            rows.setdefault(method, []).append((rules, removed, detected, alarms))
            _print_row(f"{right}/{wrong}", method, rows[method][-1])
    for method, figures in rows.items():
        _print_row("mean", method, [fmean(column) for column in zip(*figures, strict=True)])


def print_directions(entries: list[Entry], held_out: Corpus, correct: Corrector) -> None:
    """Every direction that is switched on and has held-out uses, whether or not they have an argument."""
    mended, changed = [], []
    for entry in entries:
        for word in entry.words:
            uses = _clean_uses(entry, word, held_out)
            if len(uses) < 10 or word in entry.misused:
                continue
            changed.append(fmean(_flags(correct, use) for use in uses))
            for rule in entry.rules():
                if rule.replacement == word and rule.enabled and not rule.requires:
                    mended.append(fmean(_mends(correct, use, rule) for use in uses))
    print(f"\nheld-out swaps put right, mean of {len(mended)} directions: {fmean(mended):.3f}")
    print(f"held-out right uses changed, mean of {len(changed)} words: {fmean(changed):.4f}")


def print_written_test(correct: Corrector) -> None:
    pairs = read_written_test()
    mended = [correct(wrong) == right for wrong, right in pairs if wrong != right]
    kept = [correct(right) == right for _, right in pairs]
    print(f"model-written errors put right, of {len(mended)}: {fmean(mended):.3f}")
    print(f"model-written right sentences kept, of {len(kept)}: {fmean(kept):.3f}")


def print_alarms(data: Path, correct: Corrector) -> None:
    """Some of these findings are right: no source is free of errors."""
    lines = [line for source in SOURCES if source.weight > 1 for line in read_text(data, source.name, held_out=True)]
    found = sum(len(correct.find(line)) for line in lines)
    words = sum(len(line.split()) for line in lines)
    print(f"findings per 1,000 words of held-out edited text ({words:,} words): {1000 * found / words:.3f}")


def read_written_test() -> list[tuple[str, str]]:
    """Each line's wrong and right form, which are the same where it has no error."""
    return [(MARK.sub(r"\1", line), MARK.sub(r"\2", line)) for line in read_lines(TEST_FILE) if line[0] != "#"]


def _compare_methods(
    entry: Entry, right: str, wrong: str, corpus: Corpus, held_out: Corpus, correct: Corrector
) -> Iterator[tuple[str, Row]]:
    wordnet, training = open_wordnet(), gather_uses(entry, corpus)
    counts = {
        word: {"object": count_nouns((u.tokens, u.context.arguments) for u in training if u.word == word)["object"]}
        for word in (right, wrong)
    }
    swapped = [use for use in _clean_uses(entry, right, held_out) if _objects(use)]
    # The corpus's own uses of a rare verb are largely misuses, so right uses come from the model-written test.
    written = [text for _, text in read_written_test()]
    proper = list(read_uses(wrong, entry.find_scope(), [Excerpt(text, -1, WRITTEN, 0) for text in written]))
    rule = next(rule for rule in entry.rules() if (rule.word, rule.replacement) == (wrong, right))

    def rate(rules: int, fires: Callable[[Use], bool]) -> Row:
        return rules, fmean(map(fires, swapped)), fmean(map(fires, proper))

    def in_class(forward: Rule, reverse: Rule | None, use: Use) -> bool:
        evidence = find_evidence(forward, reverse, use.tokens, use.context.arguments, wordnet)
        return evidence is not None and not evidence.excused

    nouns = counts[right]["object"]
    yield "noun lists", rate(len(nouns), lambda use: any(noun in nouns for noun in _objects(use)))
    for method, options in CUTS.items():
        forward, reverse = (
            rule._replace(decision=format_decision(learn_classes(counts[word], wordnet, **options))) for word in counts
        )
        yield method, rate(len(forward.classes()), partial(in_class, forward, None))
        if not options:
            yield "  with the exception", rate(len(forward.classes()), partial(in_class, forward, reverse))
    shipped = next(
        r for r in correct.confusions.checks[entry.name].rule_set.rules if (r.word, r.replacement) == (wrong, right)
    )
    detected = fmean(_mends(correct, use, rule) for use in swapped)
    alarms = fmean(_flags(correct, use) for use in proper)
    yield "shipped: classes and score", (sum(role == "object" for role, _ in shipped.classes()), detected, alarms)


def _clean_uses(entry: Entry, word: str, corpus: Corpus) -> list[Use]:
    excerpts = [excerpt for excerpt in corpus.uses[word] if excerpt.source not in NOISY]
    return list(read_uses(word, entry.find_scope(), excerpts[:MOST_TRIED]))


def _objects(use: Use) -> list[str]:
    nouns = (use.tokens[noun] for noun, relation, _ in use.context.arguments if relation == "object")
    return [noun.form for noun in nouns if noun.tag in NAMING_TAGS]


def _flags(correct: Corrector, use: Use) -> bool:
    return any(found.start == use.at.start for found in correct.find(use.excerpt.text))


def _mends(correct: Corrector, use: Use, rule: Rule) -> bool:
    return correct(swap(use, rule.word, rule.scope)) == swap(use, use.word, rule.scope)


def _print_row(pair: str, method: str, figures: Sequence[float]) -> None:
    rules, removed, detected, alarms = figures
    print(f"{pair}{' ' * (18 - wcswidth(pair))}{method:32}{rules:6.0f}{removed:9.1%}{detected:10.1%}{alarms:14.1%}")
