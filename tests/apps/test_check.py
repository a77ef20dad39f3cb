import json
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.apps.commands.reports import EXCERPT_CELLS, _excerpt
from toego.apps.terminal import width
from toego.documents import Position

DRAFT = "오늘은 날씨가 맑다.\n🎉 나도 갈수 있다.\n"


def findings(outcome):
    return [(found["path"], found["line"], found["original"]) for found in json.loads(outcome.out)]


def test_clean_and_empty_files_pass(toego, write):
    write("a.txt", "오늘은 날씨가 맑다.\n")
    write("b.txt", "")
    assert toego("check", "a.txt", "b.txt") == (0, "No findings in 2 files.\n", "")
    assert toego("check", "--format", "json") == (0, "[]\n", "")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_the_underline_is_under_the_error(toego, write, form):
    write("초고 1.txt", normalize(form, DRAFT))
    status, out, _ = toego("check", "초고 1.txt")
    heading, line, underline = out.splitlines()[:3]
    assert status == 1
    assert heading.startswith("초고 1.txt:2:")
    assert line == " 2 | 🎉 나도 갈수 있다."
    assert underline.startswith("   |         ^^^^ 갈 수")


@given(*[st.text("가a \t\x1b😀", max_size=200)] * 2, st.text("가a", min_size=1, max_size=8), st.booleans())
def test_an_excerpt_fits_and_holds_the_error(before, after, error, decomposed):
    before, error, after = (normalize("NFD", text) if decomposed else text for text in (before, error, after))
    start = Position(1, len(before) + 1, before + error + after)
    parts = _excerpt(start, start._replace(column=start.column + len(error)))
    assert parts[1] == normalize("NFC", error)
    assert "".join(parts).isprintable()
    assert width("".join(parts)) <= EXCERPT_CELLS + len("......")
    assert not any("\u1100" <= letter <= "\u11ff" for letter in "".join(parts))


def test_json_has_the_place_and_the_fields(toego):
    (found,) = json.loads(toego("check", "-", "--format", "json", stdin=DRAFT).out)
    assert (found["path"], found["line"], found["column"], found["suggestions"][0]) == ("-", 2, 6, "갈 수")
    assert DRAFT[found["start"] : found["end"]] == found["original"] == "갈수"
    assert {"rule", "message", "confidence", "safe"} <= found.keys()


def test_github_escapes_the_path(toego, write):
    write("a,b%.txt", DRAFT)
    (line,) = toego("check", "--format", "github").out.splitlines()
    assert " file=a%2Cb%25.txt,line=2,endLine=2,col=6,endColumn=8,title=toego (" in line
    assert "::갈수 → 갈 수" in line


def test_sarif_places_and_fixes(toego, write):
    write("가 1.txt", DRAFT)
    (run,) = json.loads(toego("check", "--format", "sarif").out)["runs"]
    (result,) = run["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%EA%B0%80%201.txt"},
        "region": {"startLine": 2, "startColumn": 6, "endLine": 2, "endColumn": 8},
    }
    assert result["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {"text": "갈 수"}
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [result["ruleId"]]


def test_bad_files_are_named_and_the_rest_checked(toego, write):
    write("binary.txt", b"\x89PNG\0\0\xff")
    write("good.txt", DRAFT, "utf-16")
    outcome = toego("check", "missing.txt", "binary.txt", "good.txt", "--format", "json")
    assert outcome.status == 2
    assert [line.split(": ")[1] for line in outcome.err.splitlines()] == ["missing.txt", "binary.txt"]
    assert findings(outcome) == [("good.txt", 2, "갈수")]


def test_standard_input_takes_its_format_from_a_name(toego):
    text = "```\n나도 갈수 있다.\n```\n"
    assert toego("check", "-", stdin=text).status == 1
    assert toego("check", "-", "--stdin-filename", "a.md", stdin=text).status == 0


def test_each_file_has_its_nearest_settings(toego, write):
    for name in "a.txt", "old/a.txt", "loose/a.txt", "own/a.txt", "own/skipped.txt":
        write(name, DRAFT)
    write("toego.toml", 'exclude = ["old"]')
    write("loose/toego.toml", 'disable = ["spacing"]')
    write("own/toego.toml", 'exclude = ["/skipped.txt"]')
    assert findings(toego("check", ".", "own", "--format", "json")) == [("a.txt", 2, "갈수"), ("own/a.txt", 2, "갈수")]
    assert toego("check", "old/a.txt").status == 0
    assert toego("check", "loose", "--enable", "spacing").status == 1
    assert toego("check", "a.txt", "--config", "loose/toego.toml").status == 0


def test_a_mistyped_rule_stops_the_run_once(toego, write):
    write("a.txt", DRAFT)
    write("b.txt", DRAFT)
    write("toego.toml", 'disable = ["spaceing"]')
    status, out, err = toego("check")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "spacing" in err
    assert "toego.toml" in err


def test_a_baseline_lets_only_new_errors_through(toego, write, monkeypatch):
    write("docs/a.txt", DRAFT)
    assert toego("check", "--baseline", "old.json", "--update-baseline").status == 0
    write("docs/a.txt", "너도 갈수 있다.\n\n" + DRAFT)
    outcome = toego("check", "--baseline", "old.json", "--format", "json")
    assert (outcome.status, findings(outcome)) == (1, [("docs/a.txt", 1, "갈수")])

    write("docs/a.txt", "문장을 고쳐 써도 우리는 갈수 있다.\r\n", "cp949")
    monkeypatch.chdir("docs")
    assert toego("check", "--baseline", "../old.json").out == "No findings in 1 file, besides 1 in the baseline.\n"


def test_updating_a_baseline_keeps_the_other_files(toego, write):
    for name in "a.txt", "b.txt":
        write(name, DRAFT)
        toego("check", name, "--baseline", "old.json", "--update-baseline")
    assert toego("check", "--baseline", "old.json").status == 0


@pytest.mark.parametrize(("content", "cause"), [("[1]", "not a toego baseline"), ('{"version": 2}', "version 2")])
def test_a_foreign_baseline_is_left_alone(toego, write, content, cause):
    path = write("old.json", content)
    status, _, err = toego("check", "--baseline", path, "--update-baseline")
    assert (status, path.read_text()) == (2, content)
    assert cause in err
