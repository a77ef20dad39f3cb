"""Walking folders, and saving."""

import errno
import os
import signal
import subprocess
import sys
from unicodedata import normalize

import pytest

from toego.documents import walk, write_atomically
from toego.errors import ToegoError

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX permissions, links and signals")


@pytest.fixture
def project(tmp_path, monkeypatch):
    files = {
        ".git/info/exclude": "local.md",
        ".gitignore": "out\\\r\n[z-a]\nbuild/\n*.txt\n/top.md\n초안*",
        "내 문서/.gitignore": "!keep.txt",
        **dict.fromkeys(["a.md", "a.py", "local.md", "top.md", "b.txt", "build/c.md", "node_modules/d.md"], ""),
        **dict.fromkeys([f"내 문서/{name}" for name in ("top.md", "keep.txt", "e.txt", "초안.md", "~$f.docx")], ""),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)


def walked(*arguments):
    return [path.replace(os.sep, "/") for path in walk(*arguments)]


def test_folders_respect_gitignore_from_above_and_within(project):
    assert walked(["."]) == ["a.md", "내 문서/keep.txt", "내 문서/top.md"]
    assert walked(["내 문서"]) == ["내 문서/keep.txt", "내 문서/top.md"]


def test_named_files_are_taken_once_whatever_git_ignores(project):
    assert walked(["b.txt", "a.py", "./b.txt", "missing.md"]) == ["b.txt", "a.py", "missing.md"]
    assert walked(["build"]) == ["build/c.md"]


def test_names_in_jamo_match_patterns_in_syllables(project):
    open(normalize("NFD", "초안 2.md"), "w").close()
    assert len(walked(["."])) == 3


def test_excluded_paths_are_relative_to_their_root(project):
    assert walked([".", "내 문서/top.md"], ["/top.md", "a.md"], "내 문서") == ["a.md", "내 문서/keep.txt"]


@posix
def test_links_in_a_circle_or_to_nothing_are_harmless(project):
    os.symlink("..", "내 문서/up")
    os.symlink("gone.md", "broken.md")
    assert len(walked(["."])) == 3


@pytest.fixture
def original(tmp_path):
    (tmp_path / "원고.txt").write_bytes(b"old")
    return tmp_path / "원고.txt"


@posix
def test_permissions_and_symlinks_are_kept(original):
    original.chmod(0o640)
    link = original.with_name("link.txt")
    link.symlink_to(original.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (original.read_bytes(), original.stat().st_mode & 0o777) == (b"new", 0o640)


def test_a_full_disk_leaves_the_original_and_no_litter(original, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ToegoError, match=r"원고\.txt: cannot write it: No space left"):
        write_atomically(original, b"new")
    assert [path.read_bytes() for path in original.parent.iterdir()] == [b"old"]


@posix
def test_a_kill_leaves_the_original(original):
    script = """if True:
        import os, sys
        from toego.documents import write_atomically
        os.fsync = lambda _: os.kill(os.getpid(), 9)
        write_atomically(sys.argv[1], b"new")
    """
    assert subprocess.run([sys.executable, "-c", script, original]).returncode == -signal.SIGKILL
    assert original.read_bytes() == b"old"


@posix
def test_a_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"new")
    assert (os.read(reader, 9), pipe.is_fifo()) == (b"new", True)
    os.close(reader)
