"""What the judge knows about one of the decoder's changes: how the text reads with it and without it."""

import cython
from cython.cimports.toego.morphology.token import Token

from toego.correction.decoder import Change, Decoder, Reading
from toego.morphology.analyzer import Analyzer
from toego.morphology.lexicon import load_lexicon

CONTEXT = cython.declare(cython.int, 20)  # characters on either side at most
# Nats by which a word's analysis may lose to that of its correction and still count as well-formed: any word, and a
# standard word with a particle.
RARITY, PLAIN_NOUN = 10, 15
_CASES = ("J", "VCP")
# In an order in which trees can split them usefully: what never follows a space comes first.
_TAGS = (
    "EP EF EC ETM ETN JKS JKC JKO JKG JKB JKV JKQ JX JC VCP XSV XSA XSN XPN XR NNB NNG NNP NR NP MM MAG MAJ IC "
    "VX VV VA VCN SN SL SH SS SP SF SE SO SW"
)
_TAG_NUMBERS = cython.declare(dict, {tag: i for i, tag in enumerate(_TAGS.split())})
_NOTHING = cython.declare(Token, Token("", "", 0, 0))


@cython.final
@cython.cclass
class Case:
    """A change put to the judge, with the rest of its reading in place.

    It starts with the features that cost next to nothing, and `weigh` adds the others.
    """

    change = cython.declare(object, visibility="readonly")
    company = cython.declare(cython.int, visibility="readonly")  # how many changes its reading has
    is_in_best = cython.declare(cython.bint, visibility="public")  # whether that is its word's best reading
    features = cython.declare(list, visibility="readonly")
    # Once weighed: the morphemes on either side of a gap; for letters, the one typed and the one meant.
    left = cython.declare(Token, visibility="readonly")
    right = cython.declare(Token, visibility="readonly")
    is_well_formed = cython.declare(cython.bint, visibility="readonly")  # as typed, however rare
    head: str  # the text before the change, back to the start of the word before
    typed: str
    tail: str
    at_line_start: cython.bint
    at_line_end: cython.bint

    def __init__(self, text: str, reading: Reading, index: cython.Py_ssize_t, decoder: Decoder) -> None:
        start: cython.Py_ssize_t
        end: cython.Py_ssize_t
        replacement: str
        (behind, gain, changes), levels = reading, decoder.words.levels
        start, end, replacement, slip, cost = self.change = changes[index]
        head: str = apply_changes(text, max(start - CONTEXT, 0), start, changes[:index])
        tail: str = apply_changes(text, end, min(end + CONTEXT, len(text)), changes[index + 1 :])
        # The word itself and a neighbour on either side are all that the analyser's bigrams can see.
        self.head = head[head.rfind(" ", 0, max(head.rfind(" "), 0)) + 1 :]
        self.tail = tail[: (tail + " ").find(" ", tail.find(" ") + 1)]
        self.at_line_start, self.at_line_end = start <= len(self.head), len(text) - end <= len(self.tail)
        self.typed, self.company, self.left, self.right = text[start:end], len(changes), _NOTHING, _NOTHING
        before, after = head[len(head) - count_letters(head[::-1]) :], tail[: count_letters(tail)]
        self.features = [
            slip,
            cost,
            behind,
            gain,
            self.company,
            len(replacement) - end + start,
            len(before),
            len(after),
        ]
        self.features += levels(before + self.typed.strip() + after)
        self.features += (" " in text, (self.head + self.tail).count(" "))
        if slip:
            self.features += (*levels(before + replacement + after), *levels(before))
        else:
            self.features += (*levels(before), *levels(after))

    def weigh(self, decoder: Decoder, analyzer: Analyzer) -> tuple[str, list[Token], int]:
        """Analyse both ways. Returns the way with a space, its morphemes, and where the change is in it."""
        replacement: str = self.change.replacement
        typed, meant = self.head + self.typed + self.tail, self.head + replacement + self.tail
        typed_cost, typed_unknown, as_typed = analyzer.weigh(typed)
        meant_cost, meant_unknown, as_meant = analyzer.weigh(meant)
        meant_surprise: cython.int = decoder.cost(meant, self.at_line_start, self.at_line_end)
        gain: cython.int = decoder.cost(typed, self.at_line_start, self.at_line_end) - meant_surprise
        self.features += (gain, cython.cast(cython.double, meant_surprise) / len(meant))
        self.features += (typed_cost - meant_cost, meant_cost / len(meant))
        self.features += (typed_unknown, meant_unknown, len(as_typed) - len(as_meant))
        at: cython.Py_ssize_t = len(self.head)
        spaced, joined = (as_meant, as_typed) if replacement else (as_typed, as_meant)
        if self.change.slip:
            while at + 1 < min(len(typed), len(meant), len(self.head) + len(self.typed)) and typed[at] == meant[at]:
                at += 1
            self.left, self.right, levels = token_at(as_typed, at), token_at(as_meant, at), decoder.words.levels
            is_plain_noun = describe(self.left)[2] == 2 and token_after(as_typed, self.left.end).tag.startswith(_CASES)
            allowance = PLAIN_NOUN if is_plain_noun else RARITY
            self.is_well_formed = typed_unknown <= meant_unknown and typed_cost - meant_cost < allowance
            self.features += (gain - self.change.cost, typed_cost - meant_cost - self.change.cost / 16)
            self.features += (*levels(self.left.form), *levels(self.right.form))
        else:
            self.left, self.right = token_at(spaced, at - 1), token_after(spaced, at)
            across: Token = token_at(joined, at - 1)
            self.features += (across.end > at, *describe(across), _TAG_NUMBERS.get(token_after(joined, at).tag, -1))
        self.features += (*describe(self.left), *describe(self.right))
        return meant if replacement else typed, spaced, at


def open_cases(text: str, readings: list[Reading], decoder: Decoder) -> list[Case]:
    """A case for each change in a word's readings, with the best reading that has it."""
    cases: dict[Change, Case] = {}
    for reading in readings:
        for index, change in enumerate(reading[2]):
            if change not in cases:
                cases[change] = Case(text, reading, index, decoder)
                cases[change].is_in_best = reading is readings[0]
    return list(cases.values())


@cython.ccall
def apply_changes(text: str, low: cython.Py_ssize_t, high: cython.Py_ssize_t, changes: list[Change]) -> str:
    """`text[low:high]` with the changes that fall in it."""
    done: str = ""
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    for start, end, replacement, _, _ in changes:
        if low <= start <= end <= high:
            done, low = done + text[low:start] + replacement, end
    return done + text[low:high]


@cython.cfunc
def count_letters(text: str) -> cython.Py_ssize_t:
    """How much Hangul a text starts with."""
    count: cython.Py_ssize_t = 0
    while count < len(text) and (0xAC00 <= ord(text[count]) <= 0xD7A3 or 0x3131 <= ord(text[count]) <= 0x3163):
        count += 1
    return count


@cython.cfunc
def token_at(tokens: list[Token], at: cython.Py_ssize_t) -> Token:
    """The last morpheme that starts at or before an offset."""
    token: Token
    for token in reversed(tokens):
        if token.start <= at:
            return token
    return _NOTHING


@cython.cfunc
def token_after(tokens: list[Token], at: cython.Py_ssize_t) -> Token:
    token: Token
    for token in tokens:
        if token.start >= at:
            return token
    return _NOTHING


@cython.cfunc
def describe(token: Token) -> tuple[int, int, int]:
    lexicon = load_lexicon()
    standing = 2 if lexicon.is_standard(token.form, token.tag or None) else lexicon.is_known(token.form)
    return _TAG_NUMBERS.get(token.tag, -1), len(token.form), standing
