"""The word lists alone: their speed in CPU time, and their findings on edited text and on people's fixes.

    python benchmarks/words.py DATA

DATA is the training data folder. The dictionaries' examples were edited, yet most findings on them are real errors.
"""

import sys
import time
from collections import Counter
from pathlib import Path

from rules import SOURCES, sentences

from toego.morphology.analyzer import Analyzer
from toego.proofreading.words.entries import load_entries
from toego.proofreading.words.wordlist import WordList, describe_rules
from toego.training.corpora import DICTIONARY_EXAMPLES, read_real_fixes, read_text


def main(data):
    start = time.process_time()
    words = WordList([rule.name for rule in describe_rules() if rule.default])
    print(f"reading and indexing the lists: {1e3 * (time.process_time() - start):.1f} ms")
    print(f"entries: {len(load_entries()):,}")

    analyzer = Analyzer()
    texts = [(text, analyzer.lexemes(text)) for source in SOURCES for text in sentences(data, source)]
    length = sum(len(text) for text, _ in texts) / len(texts)
    for name in ("first pass, which parses entries", "second pass"):
        start = time.process_time()
        for text, tokens in texts:
            words.propose(text, tokens)
        spent = 1e6 * (time.process_time() - start) / len(texts)
        print(f"{name}: {spent:.1f} µs a sentence ({len(texts)} sentences of {length:.0f} characters)")

    def find(text):
        return [text[each.start : each.end] for each in words.propose(text, analyzer.lexemes(text))]

    examples = list(read_text(data, DICTIONARY_EXAMPLES))
    size, found = sum(len(text.split()) for text in examples), Counter(word for text in examples for word in find(text))
    print(f"dictionary examples: {1000 * found.total() / size:.2f} findings per 1,000 of {size:,} words")
    print("commonest:", ", ".join(f"{word} {count}" for word, count in found.most_common(8)))

    fixed = [right.count(word) < wrong.count(word) for wrong, right in read_real_fixes(data) for word in find(wrong)]
    print(f"real fixes: the person changed the word too in {sum(fixed)} of {len(fixed)} findings")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
