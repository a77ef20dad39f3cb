from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from toego.proofreading.edits import compose, widen
from toego.proofreading.finding import apply_edits
from toego.proposal import Proposal

TEXT = st.text("가나 .", min_size=1, max_size=16)


def draw_edits(data, text):
    cuts = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=6)))
    return [
        Proposal(start, data.draw(st.sampled_from([start, end])), (data.draw(st.text("다 ", max_size=3)),), *REST)
        for start, end in zip(cuts[::2], cuts[1::2], strict=False)
    ]


REST = "rule", "why", "spacing", 1.0


@given(TEXT, st.data())
def test_widened_edits_do_the_same_and_do_not_overlap(text, data):
    edits = draw_edits(data, text)
    widened = widen(text, edits)
    assert apply_edits(text, widened) == apply_edits(text, edits)
    assert all(first.end <= second.start for first, second in pairwise(widened))


@given(TEXT, st.data())
def test_composed_edits_do_what_two_passes_do(text, data):
    earlier = widen(text, draw_edits(data, text))
    revised = apply_edits(text, earlier)
    later = widen(revised, draw_edits(data, revised))
    assert apply_edits(text, compose(earlier, revised, later)) == apply_edits(revised, later)
