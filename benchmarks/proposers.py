"""Each proposer alone: its CPU time, and its findings on the dictionaries' example sentences.

    python benchmarks/proposers.py DATA

DATA is the training data folder. The examples were edited, yet most findings on them are real errors.
"""

import sys
import time
from collections import Counter
from pathlib import Path

from samples import SIZES, load_texts

from toego.morphology.analyzer import Analyzer
from toego.proofreading.rules.catalogue import Catalogue
from toego.proofreading.selection import list_rules
from toego.proofreading.words.wordlist import WordList
from toego.semantics.confusions import Confusions
from toego.training.corpora import DICTIONARY_EXAMPLES, read_text


def main(data):
    analyzer, names = Analyzer(), [rule.name for rule in list_rules() if rule.default]
    sentences, examples = (
        [(text, analyzer.lexemes(text)) for text in texts]
        for texts in (
            [line[: SIZES["a sentence"]] for line in load_texts(data)["clean"]],
            read_text(data, DICTIONARY_EXAMPLES, held_out=True),
        )
    )
    words = sum(len(text.split()) for text, _ in examples)
    for proposer in Catalogue(names), WordList(names), Confusions():
        print(type(proposer).__name__)
        for name in "first pass, which prepares what it needs", "second pass":
            started = time.process_time()
            for text, tokens in sentences:
                proposer.propose(text, tokens)
            print(f"  {name}: {1e6 * (time.process_time() - started) / len(sentences):.1f} µs a sentence")
        found = Counter(each.rule for text, tokens in examples for each in proposer.propose(text, tokens))
        print(f"  {1000 * found.total() / words:.2f} findings per 1,000 words; the commonest: {found.most_common(3)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
