import pytest

from toego.documents import text_document
from toego.errors import ToegoError
from toego.proofreading.checker import Checker


@pytest.mark.parametrize(
    ("name", "source", "lines"),
    [
        ("a.md", "<!-- toego: ignore -->\n**됬다**\n\n됬다", [4]),
        ("a.md", "됬다\n\n<!-- toego: ignore -->\n\n할수\n됬다\n\n됬다", [1, 8]),
        ("a.md", "됬다\n할수 <!-- toego: ignore -->\n됬다", [1, 3]),
        ("a.md", "됬다\n\n<!-- toego: off -->\n할수\n\n됬다\n<!-- toego: on -->\n할수", [1, 8]),
        ("a.md", "됬다\n\n<!--toego:ignore-file-->", []),
        ("a.md", "```\n<!-- toego: off -->\n```\n`<!-- toego: off -->` 됬다", [4]),
        ("a.md", "<!-- toego: off spacing, style -->\n할수\n됬다\n<!-- toego: on spacing -->\n할수", [3, 5]),
        ("a.txt", "됬다\r\n# toego: ignore 인용문\r\n됬다\r\n됬다 // toego: ignore\r\n됬다", [1, 5]),
        ("a.txt", "됬다\n# toego: off\n됬다\n됬다", [1]),
        ("a.txt", "toego: 됬다\n# toego: 맞춤법 검사기\n됬다\n# toego: ignore", [1, 3]),
        ("a.md", "<!-- toego: an offline proofreader -->\n됬다", [2]),
        ("a.md", "됬다 <!-- toego: ignore 잃다/잊다 -->", [1]),
        ("a.html", "<p>됬다</p>\n<!-- toego: ignore -->\n<p>됬다\n할수</p>\n<p>됬다</p>", [1, 5]),
        ("a.po", '# toego: ignore\nmsgid "a"\nmsgstr "됬다\\n"\n"할수"\n\nmsgid "b"\nmsgstr "됬다"', [7]),
        ("a.vtt", "WEBVTT\n\nNOTE toego: ignore\n\n00:01.0 --> 00:02.0\n됬다\n\n00:03.0 --> 00:04.0\n됬다", [9]),
    ],
)
def test_lines_that_keep_their_findings(checker, name, source, lines):
    document = text_document(source, name)
    assert [document.locate(finding.start).line for finding in document.check(checker)] == lines


def test_a_mistyped_directive_suggests_the_right_one(checker):
    with pytest.raises(ToegoError, match=r"a\.md:3: unknown comment 'ignor'; did you mean 'ignore'\?"):
        text_document("가\n\n<!-- toego: ignor -->", "a.md").check(checker)


def test_a_named_rule_is_the_only_one_silenced():
    checker, text = Checker(), "일이 잘 됬다. 나도 갈수 있다."
    silenced, kept = checker.check(text)
    assert text_document(f"{text} <!-- toego: ignore {silenced.rule} -->", "a.md").check(checker) == [kept]
    with pytest.raises(ToegoError, match=f"unknown rule '{kept.rule}x'; did you mean '{kept.rule}'"):
        text_document(f"<!-- toego: off {kept.rule}x -->", "a.md").check(checker)
