import json

import pytest


def test_correct_changes_nothing_but_the_error(toego):
    assert toego("correct", stdin="첫째 줄이다.\r\n\r\n나도 할수 있다.") == (
        0,
        "첫째 줄이다.\r\n\r\n나도 할 수 있다.",
        "",
    )


def test_files_of_any_encoding_come_out_as_utf8_on_their_own_lines(toego, write):
    write("a.txt", "일이 잘 됬다.", "cp949")
    write("b.txt", "나도 할수 있다.\n", "utf-16")
    assert toego("correct", "a.txt", "b.txt").out == "일이 잘 됐다.\n나도 할 수 있다.\n"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_space_changes_no_letter(toego, end):
    assert toego("space", stdin=f"나도 할수 있게 됬다.{end}").out == f"나도 할 수 있게 됬다.{end}"


def test_space_can_ignore_the_spaces_given(toego):
    assert toego("space", "--reset", stdin="나 는학교 에간 다.").out == "나는 학교에 간다."


@pytest.mark.parametrize("command", ["correct", "space"])
def test_markup_is_kept(toego, write, command):
    write("a.md", "나도 **할**수 있다.\n\n    나도 할수 있다.\n")
    assert toego(command, "a.md").out == "나도 **할** 수 있다.\n\n    나도 할수 있다.\n"


def test_analyze_in_each_format(toego):
    text = "학교에 갔다.\r\n\r\n"
    assert toego("analyze", stdin=text).out.startswith("학교\tNNG\t0\t2\n에\tJKB\t2\t3\n가\tVV\t4\t5\n")
    sejong = toego("analyze", "--format", "sejong", stdin=text).out
    assert sejong == "학교에\t학교/NNG + 에/JKB\n갔다.\t가/VV + 았/EP + 다/EF + ./SF\n\n"
    record = json.loads(toego("analyze", "--format", "jsonl", stdin=text).out)
    assert (record["text"], record["tokens"][0]) == (
        "학교에 갔다.",
        {"form": "학교", "tag": "NNG", "start": 0, "end": 2},
    )


def test_analyze_knows_the_users_words(toego, write):
    write("toego-words.txt", "누리결재\n")
    assert toego("analyze", stdin="누리결재를 뺀다.").out.startswith("누리결재\t")
