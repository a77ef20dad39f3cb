import string
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.documents import Position, parse_document, read_document, text_document
from toego.documents.alignment import align
from toego.errors import ToegoError
from toego.storage import text as storage
from toego.storage.text import decode

SAVED_AS = [("utf-8", ""), ("utf-8", "\ufeff"), ("cp949", ""), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff")]
IN_CP949 = st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3) | st.sampled_from("ㅋㅠ☆亞ⓔ¿ .!\r\n")


@pytest.mark.parametrize(("encoding", "bom"), SAVED_AS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_fixing_keeps_encoding_bom_and_line_ends(checker, encoding, bom, line_end):
    text = f"첫 줄{line_end}{line_end}나도 할수 있다.  {line_end}똠방각하"
    document = parse_document((bom + text).encode(encoding), "a.txt")
    findings = document.check(checker)
    assert [document.locate(finding.start) for finding in findings] == [Position(3, 4, "나도 할수 있다.  ")]
    assert document.fix(findings) == (bom + text.replace("할수", "할 수")).encode(encoding)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff") | st.sampled_from("°·é")))
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "a").text == text


@pytest.mark.parametrize(("encoding", "bom"), SAVED_AS)
@given(st.text(string.printable), st.text(IN_CP949))
def test_korean_is_read_however_it_starts_and_however_odd_its_letters(encoding, bom, start, rest):
    text = f"{start}가{rest}"
    assert decode((bom + text).encode(encoding), "a").text == text


@given(st.binary(), st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]))
def test_whatever_is_decoded_can_be_saved_as_it_was(data, mark):
    try:
        text, encoding, bom = decode(mark + data, "a.txt")
    except ToegoError as error:
        assert str(error).startswith("a.txt: ")
    else:
        assert (bom + text).encode(encoding) == mark + data


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0", b"ab\0cd", "가나".encode()[:-1], "가 나".encode("utf-16-le")]
)
def test_binary_and_undecodable_files_are_named(data):
    with pytest.raises(ToegoError, match=r"^a\.md: it is binary, or "):
        parse_document(data, "a.md")


def test_unreadable_paths_are_named(tmp_path, monkeypatch):
    with pytest.raises(ToegoError, match=r"없음\.txt: No such file"):
        read_document(tmp_path / "없음.txt")
    monkeypatch.setattr(storage, "MAX_FILE_BYTES", 3)
    (tmp_path / "big.txt").write_text("abcd")
    with pytest.raises(ToegoError, match=r"big\.txt: it is larger than the limit"):
        read_document(tmp_path / "big.txt")


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.srt", "a.vtt", "a.smi", "a.po", "README"])
def test_an_empty_file_has_no_findings(checker, name):
    document = parse_document(b"", name)
    assert (document.check(checker), document.fix([])) == ([], b"")


def test_a_correction_that_the_encoding_cannot_hold_is_refused(checker_of):
    document = parse_document("첫 줄\n카페 간다".encode("cp949"), "a.txt")
    with pytest.raises(ToegoError, match=r"a\.txt:2: cp949 cannot hold 'é' of the correction 'café'"):
        document.fix(document.check(checker_of({"카페": "café"})))


def test_only_docx_takes_review_markup():
    with pytest.raises(ToegoError, match="only DOCX"):
        text_document("가").fix([], markup="track")


@given(st.text("가나다 ", max_size=30), st.text("가나다 ", max_size=30))
def test_alignment_turns_old_into_new(old, new):
    text = old
    for start, end, added in reversed(list(align(old, new))):
        text = text[:start] + added + text[end:]
    assert text == new


@given(st.text("가나 "), st.randoms())
def test_respacing_touches_no_letter(old, random):
    new = "".join(letter + random.choice(["", " "]) for letter in old.replace(" ", ""))
    assert all((old[start:end] + added) == " " for start, end, added in align(old, new))


def test_a_missing_extra_is_named_and_not_needed_for_text():
    script = """if True:
        import sys
        sys.modules["lxml"] = None
        from toego.documents import parse_document
        print(parse_document(b"*a*", "a.md").prose.strip())
        parse_document(b"", "a.docx")
    """
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "a\n"
    assert 'a.docx: reading it needs the office extra: pip install ".[office]"' in run.stderr
