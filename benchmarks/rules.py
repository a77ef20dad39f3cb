"""The rule catalogue alone: its speed in CPU time, and its findings on the dictionaries' example sentences.

    python benchmarks/rules.py DATA

DATA is the training data folder. The examples were edited, yet most findings on them are real errors.
"""

import re
import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from toego.morphology.analyzer import Analyzer
from toego.proofreading.rules.catalogue import Catalogue, describe_rules
from toego.training.corpora import DICTIONARY_EXAMPLES, read_text

SOURCES = ("wikipedia-1", "gov-press-releases", "assembly-minutes", "docs-react")
SENTENCES_A_SOURCE = 1000


def sentences(data, source):
    found = (each for line in read_text(data, source, held_out=True) for each in re.split(r"(?<=[.?]) ", line))
    return islice((each for each in found if 25 < len(each) < 90), SENTENCES_A_SOURCE)


def main(data):
    start = time.process_time()
    catalogue = Catalogue([rule.name for rule in describe_rules() if rule.default])
    print(f"reading the rules and building the catalogue: {1e3 * (time.process_time() - start):.1f} ms")

    analyzer = Analyzer()
    texts = [(text, analyzer.lexemes(text)) for source in SOURCES for text in sentences(data, source)]
    length = sum(len(text) for text, _ in texts) / len(texts)
    for name in ("first pass, which prepares patterns", "second pass"):
        start = time.process_time()
        for text, tokens in texts:
            catalogue.propose(text, tokens)
        spent = 1e6 * (time.process_time() - start) / len(texts)
        print(f"{name}: {spent:.1f} µs a sentence ({len(texts)} sentences of {length:.0f} characters)")

    examples = list(read_text(data, DICTIONARY_EXAMPLES))
    words = sum(len(text.split()) for text in examples)
    found = Counter(each.rule for text in examples for each in catalogue.propose(text, analyzer.lexemes(text)))
    print(f"dictionary examples: {1000 * found.total() / words:.2f} findings per 1,000 of {words:,} words")
    print("commonest:", ", ".join(f"{rule} {count}" for rule, count in found.most_common(8)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
