import gzip
import json
import lzma
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.apps.corpus import lines
from toego.apps.corpus.job import Job
from toego.apps.corpus.spool import Spool
from toego.proofreading.settings import Settings

WRONG, RIGHT = "일이 잘 됬다.", "일이 잘 됐다."


def rows(text, count, padding=0):
    records = ({"id": number, "text": text, "padding": "x" * padding} for number in range(count))
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(lines, "BATCH_CHARACTERS", 200)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_text_keeps_its_lines(toego, write, folder, encoding):
    write("in.txt", f"{WRONG}\r\n\r\n{RIGHT}\n{WRONG}", encoding)
    status, _, err = toego("corpus", "in.txt", "out.txt")
    assert (status, (folder / "out.txt").read_bytes()) == (0, f"{RIGHT}\r\n\r\n{RIGHT}\n{RIGHT}".encode())
    assert "4 rows, 2 changed" in err
    assert sorted(os.listdir()) == ["in.txt", "out.txt"]


def test_all_cores_keep_the_order_through_compression(toego, write, folder, small_batches):
    write("in.jsonl.xz", lzma.compress(rows(WRONG, 100).encode()))
    assert toego("corpus", "in.jsonl.xz", "out.jsonl.gz", "--jobs", 2).status == 0
    assert gzip.decompress((folder / "out.jsonl.gz").read_bytes()).decode() == rows(RIGHT, 100)


def test_bad_rows_are_named_and_passed_through(toego, write, folder):
    good = f'{{"n":1.10, "meta":{{"text":"{WRONG}"}},"text" :"%s"}}\n'.encode()
    bad = b'{"text": \n[1]\n{"body": ""}\n{"text": 3}\n{"text": "\xff"}\n\n{"text": null}\n'
    write("in.jsonl", good % WRONG.encode() + bad + good % WRONG.encode())
    _, _, err = toego("corpus", "in.jsonl", "out.jsonl", "--quiet")
    assert (folder / "out.jsonl").read_bytes() == good % RIGHT.encode() + bad + good % RIGHT.encode()
    assert [line.split(":")[1] for line in err.splitlines()[:-1]] == ["2", "3", "4", "5", "6"]


json_values = st.recursive(
    st.none() | st.integers() | st.text(), lambda inner: st.dictionaries(st.text(), inner), max_leaves=4
)


@given(st.dictionaries(st.text(), json_values), st.sampled_from(["text", "fixed"]), st.booleans())
def test_only_the_field_changes(others, output, escaped):
    record = {"text": WRONG, **others} | {"text": WRONG}
    converter = lines.JsonLines(Job(Settings(), output_field=output), Path(), Path())
    row = converter.convert_row(json.dumps(record, ensure_ascii=escaped))
    assert list(json.loads(row).items()) == list((record | {output: RIGHT}).items())


@pytest.mark.parametrize(("task", "result"), [("space", "나도 할 수 있게 됬다."), ("fix", "나도 할 수 있게 됐다.")])
def test_tasks(toego, write, folder, task, result):
    write("in.jsonl", '{"본문": "나도 할수 있게 됬다."}\n')
    toego("corpus", "in.jsonl", "out.jsonl", "--field", "본문", "--task", task)
    assert json.loads((folder / "out.jsonl").read_bytes()) == {"본문": result}


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.dictionary(pa.int32(), pa.string())])
def test_parquet_keeps_its_schema_and_other_columns(toego, kind):
    def table(text):
        columns = {"id": pa.array(range(600), pa.int16()), "text": pa.array([text, None] * 300).cast(kind)}
        return pa.table(columns, metadata={"source": "test"})

    pq.write_table(table(WRONG), "in.parquet", row_group_size=250)
    assert toego("corpus", "in.parquet", "out.parquet").status == 0
    assert pq.read_table("out.parquet").equals(table(RIGHT), check_metadata=True)
    toego("corpus", "in.parquet", "out.parquet", "--task", "analyze")
    first, second = pq.read_table("out.parquet").to_pylist()[:2]
    assert (first["text"], first["tokens"][0]["start"], second["tokens"]) == (WRONG, 0, None)


def test_a_parquet_row_that_is_not_utf8_is_kept(toego):
    pq.write_table(pa.table({"text": pa.array([b"\xff", WRONG.encode()]).view(pa.string())}), "in.parquet")
    assert "in.parquet:1:" in toego("corpus", "in.parquet", "out.parquet").err
    assert pq.read_table("out.parquet")["text"].cast(pa.binary()).to_pylist() == [b"\xff", RIGHT.encode()]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("in.jsonl", '{"body": "가"}\n', "give --field one of body"),
        ("in.json", '[\n  {\n    "text": "가"\n  }\n]\n', "not JSON Lines"),
        ("in.parquet", "가", "cannot read it as Parquet"),
        ("in.txt.gz", gzip.compress(WRONG.encode() * 50)[:-9], "cut short"),
        ("in.txt", b"\x89PNG\r\n\x1a\n\0\0\xff\n\xfe\0", "binary"),
        ("in.csv", "text\n가\n", "not .csv"),
    ],
)
def test_a_useless_run_is_refused(toego, write, name, content, cause):
    write(name, content)
    status, _, err = toego("corpus", name, name.replace("in", "out"), "--quiet")
    assert (status, os.listdir()) == (2, [name])
    assert cause in err


def test_a_malformed_scheduler_address_is_one_line(toego, write):
    write("in.txt", WRONG)
    status, _, err = toego("corpus", "in.txt", "out.txt", "--scheduler", "127.0.0.1:port", "--quiet")
    assert (status, err.count("\n"), os.listdir()) == (2, 1, ["in.txt"])


def test_the_input_is_never_the_output(toego, write):
    path = write("in.txt", WRONG)
    assert (toego("corpus", "in.txt", path).status, path.read_text("utf-8")) == (2, WRONG)


@pytest.mark.parametrize(("options", "said", "text"), [([], "Resuming", RIGHT), (["--task", "space"], "again", WRONG)])
def test_an_interrupted_run_is_taken_up_only_by_the_same_job(
    toego, write, monkeypatch, small_batches, options, said, text
):
    def add_until_interrupted(spool, result, add=Spool.add):
        if spool.progress.batches == 3:
            with spool.results.open("ab") as file:
                file.write(result.data[:50])
            raise KeyboardInterrupt
        add(spool, result)

    write("in.jsonl", rows(WRONG, 50))
    command = "corpus", "in.jsonl", "out.jsonl", "--jobs", 1
    with monkeypatch.context() as patch:
        patch.setattr(Spool, "add", add_until_interrupted)
        assert (toego(*command).status, os.path.exists("out.jsonl")) == (130, False)
    assert said in toego(*command, *options).err
    assert Path("out.jsonl").read_text("utf-8") == rows(text, 50)


def test_a_full_disk_is_named_and_the_run_goes_on_afterwards(toego, write):
    resource = pytest.importorskip("resource")
    write("in.jsonl", rows(WRONG, 60, padding=5000))
    command = [sys.executable, "-B", "-m", "toego", "corpus", "in.jsonl", "out.jsonl", "--jobs=1", "--quiet"]
    result = subprocess.run(
        command, capture_output=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (150_000,) * 2)
    )
    assert (result.returncode, os.path.exists("out.jsonl")) == (2, False)
    assert b"out.jsonl: File too large; make room" in result.stderr
    assert "Resuming" in toego(*command[4:]).err
    assert Path("out.jsonl").read_text("utf-8") == rows(RIGHT, 60, padding=5000)


def test_a_killed_run_leaves_no_worker_and_resumes(toego, write):
    write("in.jsonl", rows(WRONG, 2000, padding=5000))
    command = [sys.executable, "-m", "toego", "corpus", "in.jsonl", "out.jsonl", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        wait_for(Path("out.jsonl.toego-partial/progress.json").exists)
        process.send_signal(signal.SIGSTOP)
        assert "another run" in toego(*command[3:]).err
        process.kill()
        process.communicate(timeout=60)  # the pipe closes only when the workers have gone too
    assert "Resuming" in toego("corpus", "in.jsonl", "out.jsonl", "--jobs", 1).err
    assert Path("out.jsonl").read_text("utf-8") == rows(RIGHT, 2000, padding=5000)


def test_a_dask_cluster_outlives_a_worker(toego, write, small_batches, folder):
    from distributed import LocalCluster

    write("in.jsonl", rows(WRONG, 600))
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster, ThreadPoolExecutor(1) as pool:
        run = pool.submit(toego, "corpus", "in.jsonl", "out.jsonl", "--scheduler", cluster.scheduler_address)
        wait_for(lambda: run.done() or Path("out.jsonl.toego-partial/progress.json").exists())
        os.kill(cluster.workers[0].pid, 9)
        assert not run.done()
        assert run.result(120).status == 0
    assert Path("out.jsonl").read_text("utf-8") == rows(RIGHT, 600)
