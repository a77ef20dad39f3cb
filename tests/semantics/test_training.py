from collections import Counter

from toego.semantics.checks import pack_sets, unpack_sets
from toego.semantics.occurrences import Finder
from toego.semantics.wordnet import open_wordnet
from toego.training.confusion_sets import Corpus, Entry, Excerpt
from toego.training.confusions import learn_set

USES = [
    "나는|동생이|그는 우유를|주스를|커피를|맥주를|녹차를|소주를 마셨다|마신다. 찬|따뜻한 물을|차를|우유를 마셨다.",
    "나는|동생이|그는 바지를|치마를|외투를|셔츠를|한복을|양복을 입었다|입는다. 새|헌 옷을|교복을|바지를 입었다.",
]
ENTRY = Entry("마시다/입다", ["들이켜다", "걸치다"], USES, misused=("입다",), off=("마시다",))


def test_written_uses_offer_every_choice():
    texts = " ".join(use.text for use in ENTRY.written_uses("입다"))
    assert all(choice in texts for choice in USES[1].replace("|", " ").replace(".", "").split())


def test_misuses_in_the_corpus_are_not_learnt(lexemes):
    misuses = [Excerpt("누나가 커피를 입었다.", 8, "wikinews", group) for group in range(20)]
    learnt = learn_set(ENTRY, Corpus({"마시다": [], "입다": misuses}, Counter()))
    [check] = unpack_sets(pack_sets([learnt.rule_set], learnt.vector_weights), open_wordnet())
    text = "누나가 커피를 입었다. 누나가 치마를 마셨다."
    [at] = Finder(check.outline.scopes.items()).find(text, lexemes(text))  # the other direction is off
    assert check.propose(text, lexemes(text), at).suggestions == ("마셨다",)
