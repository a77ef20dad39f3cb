"""The command as a process: its start-up, its locale, and the ways it can be cut short."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from toego.documents import SUFFIXES

TOEGO = [sys.executable, "-m", "toego"]
ROOT = Path(__file__).parents[2]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_checking_a_page_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "toego", "check", ROOT / "examples/draft.txt"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    imported = set(re.findall(r"\| +([\w.]+)$", result.stderr, re.MULTILINE))
    assert result.returncode == 1
    assert "argparse" in imported
    assert not imported & {"numpy", "asyncio", "multiprocessing", "tqdm", "wcwidth", "pathspec", "toego.training"}


@pytest.mark.parametrize(
    "locale", [{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, {"PYTHONIOENCODING": "cp1252"}]
)
def test_a_locale_without_hangul(write, locale):
    write("내 초고.txt", "나도 할수 있다.")
    write("옛글.txt", "나도 할수 있다.")
    write("toego.toml", 'exclude = ["옛글.txt"]')
    result = subprocess.run([*TOEGO, "check", "내 초고.txt", "옛글.txt"], capture_output=True, env=os.environ | locale)
    assert (result.returncode, result.stderr) == (1, b"")
    assert result.stdout.decode().startswith("내 초고.txt:1:4:")
    assert "옛글" not in result.stdout.decode()


@pytest.mark.parametrize("encoding", ["utf-8", "euc-kr"])
def test_an_euc_kr_locale_opens_names_in_either_encoding(tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    make_locale = ["localedef", "-i", "ko_KR", "-f", "EUC-KR", tmp_path / "ko_KR.EUC-KR"]
    if not shutil.which("localedef") or subprocess.run(make_locale, capture_output=True).returncode:
        pytest.skip("cannot make the locale")
    name = "내 글.txt".encode(encoding)
    Path(os.fsdecode(name)).write_text("잘 됬다.", "utf-8")
    env = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": "ko_KR.EUC-KR", "PYTHONUTF8": "0"}
    result = subprocess.run([*TOEGO, "check", name], capture_output=True, env=env)
    assert (result.returncode, result.stderr) == (1, b"")
    assert "됐다" in result.stdout.decode("euc-kr")


def test_a_korean_legacy_terminal_gets_its_own_encoding(write):
    write("a.txt", "🎉 나도 할수 있다.")
    env = os.environ | {"PYTHONIOENCODING": "cp949"}
    line, underline = subprocess.run([*TOEGO, "check"], capture_output=True, env=env).stdout.split(b"\n")[1:3]
    assert line.index("할수".encode("cp949")) == underline.index(b"^^^^")  # in CP949, a byte is a cell
    assert subprocess.run([*TOEGO, "correct", "a.txt"], capture_output=True, env=env).stdout.decode()[0] == "🎉"


@pytest.mark.parametrize("command", ["check", "correct", "analyze"])
def test_a_closed_pipe_ends_quietly(folder, command):
    with subprocess.Popen([*TOEGO, command, "-"], **PIPES) as process:
        process.stdout.close()
        _, err = process.communicate("나도 할수 있다.\n".encode() * 300)
    assert (process.returncode, err) == (141, b"")


def test_closed_streams_leave_the_exit_status(write):
    write("a.txt", "나도 할수 있다.")
    result = subprocess.run([*TOEGO, "check", "-", "a.txt"], preexec_fn=lambda: os.closerange(0, 2), **PIPES)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_ctrl_c_and_sigterm_end_quietly(folder, ending, status):
    def hear_interrupts():  # a shell's background jobs are deaf to them
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*TOEGO, "check", "missing.txt", "-"], preexec_fn=hear_interrupts, **PIPES) as process:
        assert b"missing.txt" in process.stderr.readline()
        process.send_signal(ending)
        assert (process.wait(30), process.stderr.read()) == (status, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")
def test_a_full_disk_is_one_line(folder):
    with open("/dev/full", "wb") as full:
        result = subprocess.run([*TOEGO, "correct"], input="가다".encode(), stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize(
    ("command", "module", "extra"), [("lsp", "lsprotocol", "lsp"), ("corpus a b", "tqdm", "corpus")]
)
def test_a_missing_extra_is_named(folder, command, module, extra):
    script = f"import sys; sys.modules[{module!r}] = None; from toego.apps.cli import main; sys.exit(main())"
    result = subprocess.run([sys.executable, "-c", script, *command.split()], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert f'pip install ".[{extra}]"' in result.stderr


def test_the_hooks_run_on_the_text_formats(toego, write):
    write("a.md", "일이 잘 됬다.")
    check, fix = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert {suffix for suffix in SUFFIXES if not re.search(check["files"], suffix)} == {".docx", ".hwpx", ".hwp"}
    assert [toego(*hook["entry"].split()[1:], "a.md").status for hook in (check, fix, check)] == [1, 0, 0]
