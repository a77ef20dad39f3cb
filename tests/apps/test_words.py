import pytest

from toego import Checker, Finding
from toego.apps.words import word_to_add


@pytest.mark.parametrize(
    ("original", "kind", "word"),
    [
        ("메세지를", "spelling", "메세지"),
        ("메세지입니다", "spelling", "메세지"),
        ("하늘정원에서는", "spacing", "하늘정원"),
        ("누리결재를", "word", "누리결재"),
        ("채울수", "spacing", None),
        ("학교 에서", "spacing", None),
        ("가리키는", "word", None),
        ("결재를", "word", None),
        ("책를", "grammar", None),
    ],
)
def test_the_word_offered_for_the_dictionary(original, kind, word):
    assert word_to_add(Finding(0, len(original), original, [""], "", "", 1.0, False, kind), Checker()) == word
