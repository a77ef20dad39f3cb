from unicodedata import normalize

import pyromark
import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.documents import text_document


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# 할수 {#할수}\n\n- [ ] 됬다\n  1. 할수", "# 할 수 {#할수}\n\n- [ ] 됐다\n  1. 할 수"),
        ("**할**수", "**할** 수"),
        ("할**수**", "할 **수**"),
        ("**할**~~수~~", "**할** ~~수~~"),
        ("***어케***해", "***어떻게*** 해"),
        ("*됬*다", "*됐*다"),
        ("[할](할수.md '됬다')수", "[할](할수.md '됬다') 수"),
        ("할[수][됬다]\n\n[됬다]: 할수", "할 [수][됬다]\n\n[됬다]: 할수"),
        ("할<b>수</b> <i>할</i>수", "할 <b>수</b> <i>할</i> 수"),
        ("할[^1]수\n\n[^1]: 됬다", "할[^1] 수\n\n[^1]: 됐다"),
        ("**학교** 에서 `code` 에서", "**학교**에서 `code`에서"),
        ("| 할수 | 가\\|됬다 |\n|-|-|\n| 할 | 수 |", "| 할 수 | 가\\|됐다 |\n|-|-|\n| 할 | 수 |"),
        ("🎉 &amp; \\* 할수 &#46124;다", "🎉 &amp; \\* 할 수 됐다"),
        ("> 학교\r\n> 에서 할수", "> 학교에서 할 수"),
        ("- 학교\n  에서", "- 학교에서"),
        ("[[할수|됬다]]", "[[할수|됐다]]"),
        ("가\n\n---\n됬다\n---\n", "가\n\n---\n됐다\n---\n"),
        ("\ufeff---\na: 됬다\n---\n됬다", "\ufeff---\na: 됬다\n---\n됐다"),
        ("```\r할수\r```\r할수", "```\r할수\r```\r할 수"),
    ],
)
def test_corrections_go_around_the_markup(fixed, source, expected):
    assert fixed(source, "a.md") == expected


@pytest.mark.parametrize(
    "source",
    [
        "---\n\ntitle: 됬다\n---\n",
        "+++\r\ntitle = '됬다'\r\n+++\r\n",
        "```\n할수\n```\n\n    됬다\n",
        "`할수` $됬다$ <code>할수</code> <a title='됬다'>",
        "<div>\n할수\n</div>\n",
        "![됬다](할수.png) <https://a.kr/할수> [[할수]]",
        "[할수] [할수][]\n\n[할수]: a.md",
        '{{< tip text="할수" >}} {% include 됬다.md %}',
        "학교  \n에서 학교<br>에서",
        "# 학교\n에서",
        # Without these spaces the emphasis or the link would break.
        "**학교(school)** 에서",
        "> - 가\n>   _학교_ 에서",
        "https://a.kr 에서",
    ],
)
def test_what_is_not_prose_is_untouched(fixed, source):
    assert fixed(source, "a.md") == source


def test_a_wrapped_paragraph_is_read_whole_with_true_positions(checker):
    document = text_document("# 제목\n\n> 나는 `x`를\n> 학교\n> 에서 **할**수 있다.\n", "a.md")
    assert document.prose == "제목\n나는 \ufffc를 학교 에서 할수 있다.\n"
    joined, split = document.check(checker)
    assert (document.locate(split.start)[:2], split.original, split.suggestions) == ((5, 8), "할**수", ["할** 수"])
    assert split.safe and not joined.safe


def test_syllables_written_in_jamo_stay_on_their_side_of_the_markup(fixed):
    fixes = {normalize("NFD", wrong): right for wrong, right in [("할수", "할 수"), ("됬다", "됐다")]}
    assert normalize("NFC", fixed(normalize("NFD", "**할**수 *됬*다"), "a.md", fixes)) == "**할** 수 *됐*다"


def test_ranges_with_tildes_are_read_as_written():
    assert text_document("1~3일과 5~6일", "a.md").prose == "1~3일과 5~6일\n"


def test_a_suggestion_stays_text(fixed):
    assert "<p>&lt;b&gt;*별*</p>" in pyromark.html(fixed("별표", "a.md", {"별표": "<b>*별*"}))


PARTS = [
    "할",
    "수",
    "됬",
    "다",
    " ",
    "에서",
    "(",
    ")",
    "**",
    "*",
    "_",
    "`",
    "[",
    "](u)",
    "\n",
    "\n\n",
    "> ",
    "- ",
    "\\",
]


@given(st.lists(st.sampled_from(PARTS + ["할수", " 에서"] * 3), max_size=20).map("".join))
def test_fixing_never_changes_the_markup(fixed, source):
    def markup(text):
        return [event for event in pyromark.events(text) if event != "SoftBreak" and "Text" not in event]

    assert markup(fixed(source, "a.md")) == markup(source)
