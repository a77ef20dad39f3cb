"""Corpora with a row a line: plain text and JSON Lines, compressed or not."""

import bz2
import gzip
import io
import json
import lzma
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from toego.apps.corpus.job import Batch, Job, Result
from toego.errors import ToegoError
from toego.storage.text import decode

BATCH_CHARACTERS = 100_000
SAMPLE_BYTES = 1 << 20
COMPRESSIONS: dict[str, Any] = {".gz": gzip, ".bz2": bz2, ".xz": lzma}
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")

_UNDECODED = re.compile("[\udc80-\udcff\0]")  # how surrogateescape keeps a byte that is not text
_SURROGATE = re.compile("[\ud800-\udfff]")
_PUNCTUATION = re.compile(r"[ \t\r\n]*[{:,][ \t\r\n]*")
_DECODER = json.JSONDecoder(strict=False)  # scrapers leave raw tabs in strings


class TextLines:
    """The output is UTF-8, whatever the input was, and keeps each line's end."""

    def __init__(self, job: Job, source: Path, target: Path) -> None:
        self.job, self.source, self.target = job, source, target

    def batches(self) -> Iterator[Batch]:
        with self.source.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            stream = module.open(file) if (module := COMPRESSIONS.get(self.source.suffix.lower())) else file
            try:
                encoding = self._encoding(stream.read(SAMPLE_BYTES))
                stream.seek(0)
                first, lines = 1, io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
                while rows := lines.readlines(BATCH_CHARACTERS):
                    if first == 1:
                        self.look_over(rows)
                    yield Batch(first, rows, file.tell() / size)
                    first += len(rows)
            except (OSError, EOFError, lzma.LZMAError, zlib.error, UnicodeError) as error:
                raise ToegoError(f"{self.source}: it is damaged or cut short: {error}") from error

    def look_over(self, rows: list[str]) -> None:
        """Stop at once if the first rows show that the whole run would be useless."""

    def convert(self, batch: Batch) -> Result:
        lines, changed, faults = [], 0, []
        for number, line in enumerate(batch.rows, batch.first):
            row = line.rstrip("\r\n")
            try:
                if _UNDECODED.search(row):
                    raise ToegoError("it has bytes that are not text in the file's encoding")
                new = self.convert_row(row)
            except ToegoError as error:
                faults.append((number, str(error)))
                new = row
            changed += new != row
            lines.append(new + line[len(row) :])
        data = "".join(lines).encode("utf-8", "surrogateescape")
        if module := COMPRESSIONS.get(self.target.suffix.lower()):
            data = module.compress(data)  # compressed streams may follow one another in a file
        return Result(data, len(lines), changed, faults, batch.share)

    def convert_row(self, row: str) -> str:
        result = self.job(row)
        return result if isinstance(result, str) else _to_json({"text": row, self.job.output_field: result})

    def finish(self, spool: Path) -> Path:
        """The finished output, made from the file of all the results' data."""
        if not spool.stat().st_size and (module := COMPRESSIONS.get(self.target.suffix.lower())):
            spool.write_bytes(module.compress(b""))
        return spool

    def _encoding(self, sample: bytes) -> str:
        if sample[:2] in (b"\xff\xfe", b"\xfe\xff"):
            return "utf_16"
        # A vote among lines, since one bad row must not decide for the rest.
        votes = []
        for line in islice((line for line in sample.splitlines() if not line.isascii() or b"\0" in line), 200):
            votes.append("")
            with suppress(ToegoError):
                votes[-1] = decode(line, "").encoding
        if len(votes) > 1 and votes.count("") > len(votes) / 2:
            decode(sample, str(self.source))  # says what is wrong with it
        return "cp949" if votes.count("cp949") > votes.count("utf_8") else "utf_8_sig"


class JsonLines(TextLines):
    """Only the field's value is rewritten, so other fields keep their digits, escapes and order."""

    def look_over(self, rows: list[str]) -> None:
        fields: dict[str, Any] = {}
        for row in rows:
            with suppress(ToegoError):
                fields |= _parse(row)
        if not fields and "".join(rows).lstrip().startswith(("[", "{\n", "{\r")):
            raise ToegoError(f"{self.source}: it is not JSON Lines, which has one object on each line")
        if fields and self.job.field not in fields:
            raise missing_field(self.source, self.job.field, list(fields))

    def convert_row(self, row: str) -> str:
        field, output = self.job.field, self.job.output_field
        if not row.strip():
            return row
        if field not in (record := _parse(row)):
            raise ToegoError(f"it has no field {field!r}")
        if (text := record[field]) is None:
            return row
        if not isinstance(text, str):
            raise ToegoError(f"its field {field!r} is not a string")
        result = self.job(text)
        if output not in record:
            end = row.rindex("}")
            return f"{row[:end]}, {_to_json(output)}: {_to_json(result)}{row[end:]}"
        if result == record[output]:
            return row
        start, end = _value_spans(row)[output]
        return row[:start] + _to_json(result) + row[end:]


def missing_field(source: Path, field: str, known: list[str]) -> ToegoError:
    return ToegoError(f"{source}: it has no field {field!r}; give --field one of {', '.join(known[:30])}")


def _parse(row: str) -> dict[str, Any]:
    try:
        record = _DECODER.decode(row)
    except (ValueError, RecursionError) as error:
        raise ToegoError(f"it is not JSON ({str(error).replace('line 1 ', '')})") from error
    if not isinstance(record, dict):
        raise ToegoError("it is not a JSON object")
    return record


def _value_spans(row: str) -> dict[str, tuple[int, int]]:
    """Where each value of a well-formed object lies."""
    edges, items, end = [], [], 0
    while punctuation := _PUNCTUATION.match(row, end):
        item, end = _DECODER.raw_decode(row, punctuation.end())
        items.append(item)
        edges.append((punctuation.end(), end))
    return dict(zip(items[::2], edges[1::2], strict=True))


def _to_json(value: Any) -> str:
    """Readable JSON. A lone surrogate stays an escape, which is the only way that UTF-8 can hold it."""
    return _SURROGATE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))
