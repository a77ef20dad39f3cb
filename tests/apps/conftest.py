import io
import sys
from typing import NamedTuple

import pytest

from toego.apps.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, named as Korean users name theirs."""
    path = tmp_path / "내 문서"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


@pytest.fixture
def write(folder):
    def write(name, text, encoding="utf-8"):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return path

    return write


@pytest.fixture
def toego(folder, capsysbinary, monkeypatch):
    """Run the command in this process."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([str(argument) for argument in arguments])
        out, err = capsysbinary.readouterr()
        return Outcome(status, out.decode(errors="surrogateescape"), err.decode())

    return run
