import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toego.apps.commands.diffs import unified_diff
from toego.documents import Document

WRONG = "일이 잘 됬다.\r\n\r\n선생님이 학생들에게 수학을 가리킨다."
SAFE = WRONG.replace("됬", "됐")
RIGHT = SAFE.replace("가리킨", "가르친")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_only_safe_findings_are_applied_and_the_bytes_kept(toego, write, encoding):
    path = write("a.txt", WRONG, encoding)
    status, out, _ = toego("fix", "a.txt")
    assert (status, path.read_bytes()) == (1, SAFE.encode(encoding))
    assert out.startswith("a.txt:3:")
    assert "Fixed 1 finding in 1 file; 1 left" in out
    assert (toego("fix", "a.txt", "--unsafe").status, path.read_bytes()) == (0, RIGHT.encode(encoding))


def test_a_clean_file_is_not_rewritten(toego, write):
    path = write("a.txt", RIGHT)
    inode = path.stat().st_ino
    assert (toego("fix", ".").status, path.stat().st_ino) == (0, inode)


def test_diff_and_output_leave_the_original(toego, write, folder):
    path = write("a.txt", WRONG)
    status, out, _ = toego("fix", "a.txt", "--diff")
    assert status == 1
    assert "-일이 잘 됬다.\r\n+일이 잘 됐다.\r\n" in out
    toego("fix", "a.txt", "--output", "b.txt")
    assert (path.read_bytes(), (folder / "b.txt").read_bytes()) == (WRONG.encode(), SAFE.encode())
    assert toego("fix", "a.txt", "b.txt", "--output", "c.txt").status == 2


@pytest.mark.parametrize("text", [WRONG, SAFE, ""])
def test_standard_input_comes_back_alone_on_standard_output(toego, text):
    assert toego("fix", "-", stdin=text).out == (text and SAFE)


def test_excluded_standard_input_is_passed_through(toego, write):
    write("toego.toml", 'exclude = ["old"]')
    assert toego("fix", "-", "--stdin-filename", "old/a.txt", stdin=WRONG).out == WRONG


def test_a_symlink_stays_one_and_a_private_file_stays_private(toego, write, folder):
    path = write("real/a.txt", WRONG)
    path.chmod(0o600)
    (folder / "link.txt").symlink_to(path)
    toego("fix", "link.txt", "--output", "copy.txt")
    toego("fix", "link.txt")
    assert (os.path.islink("link.txt"), path.read_bytes()) == (True, SAFE.encode())
    assert [os.stat(name).st_mode & 0o777 for name in (path, "copy.txt")] == [0o600, 0o600]


def test_a_correction_that_the_encoding_cannot_hold_is_refused_by_name(toego, write):
    write("toego.toml", '[terms]\n"카페" = "café"')
    content = "일이 잘 됬다.\n새 카페 이름을 지었다.".encode("cp949")
    path = write("a.txt", content)
    status, _, err = toego("fix", "a.txt")
    assert (status, path.read_bytes()) == (2, content)
    assert "a.txt:2: cp949 cannot hold 'é'" in err


def test_a_disk_that_fills_up_leaves_the_original(write):
    resource = pytest.importorskip("resource")
    path = write("a.txt", WRONG)
    result = subprocess.run(
        [sys.executable, "-B", "-m", "toego", "fix", "a.txt"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert (result.returncode, path.read_bytes(), os.listdir()) == (2, WRONG.encode(), ["a.txt"])
    assert result.stderr.startswith(b"toego: a.txt: cannot write it")


def test_a_file_saved_during_the_run_is_not_overwritten(toego, write, monkeypatch):
    def save_then_check(document, checker, check=Document.check):
        os.utime(write("a.txt", "새로 쓴 글"), (1, 1))
        return check(document, checker)

    path = write("a.txt", WRONG)
    monkeypatch.setattr(Document, "check", save_then_check)
    assert (toego("fix", "a.txt").status, path.read_text("utf-8")) == (2, "새로 쓴 글")


def test_an_office_document_goes_to_a_new_file(toego, folder):
    docx = pytest.importorskip("docx")
    document = docx.Document()
    document.add_paragraph("일이 잘 됬다.")
    document.save("a.docx")
    before = (folder / "a.docx").read_bytes()
    assert toego("fix", "a.docx").status == 0
    assert docx.Document("a.fixed.docx").paragraphs[0].text == "일이 잘 됐다."
    assert "already there" in toego("fix", "a.docx").err
    assert "never overwritten" in toego("fix", "a.docx", "--output", "./a.docx").err
    assert toego("fix", "a.docx", "--markup", "comments", "--output", "b.docx").status == 0
    assert "됐다" in next(iter(docx.Document("b.docx").comments)).text
    assert (folder / "a.docx").read_bytes() == before


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@settings(max_examples=30)
@given(
    st.lists(st.tuples(st.sampled_from("가나"), st.sampled_from("나나나나다")), min_size=1),
    st.booleans(),
    st.booleans(),
)
def test_git_applies_the_diff(tmp_path_factory, pairs, closed, joined):
    old, new = ("\n".join(side) + "\n" * closed for side in zip(*pairs, strict=True))
    new = new.replace("\n", "", 1) if joined else new
    path = tmp_path_factory.mktemp("diff") / "내 글.txt"
    path.write_bytes(old.encode())
    if patch := unified_diff(path.name, old, new):
        subprocess.run(["git", "apply", "-p0"], input=patch.encode(), cwd=path.parent, check=True)
    assert path.read_bytes() == new.encode()
