"""Parquet corpora. Workers see only the text column; their results are joined to the other columns at the end."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from toego.apps.corpus.job import Batch, Job, Result
from toego.apps.corpus.lines import BATCH_CHARACTERS, missing_field
from toego.errors import ToegoError

ROWS_A_READ = 256
ROW_GROUP_BYTES = 32 << 20
TOKENS = pa.list_(pa.struct({"form": pa.string(), "tag": pa.string(), "start": pa.int32(), "end": pa.int32()}))


class Parquet:
    def __init__(self, job: Job, source: Path, target: Path) -> None:
        self.job, self.source = job, source

    def batches(self) -> Iterator[Batch]:
        with self._open() as file:
            self._text_type(file.schema_arrow)
            first, size, rows = 1, 0, []
            for table in file.iter_batches(ROWS_A_READ, columns=[self.job.field], use_threads=False):
                for text in _as_bytes(table[0]).to_pylist():
                    rows.append(text)
                    size += len(text or b"") + 1
                    if size >= 3 * BATCH_CHARACTERS or first + len(rows) > file.metadata.num_rows:
                        yield Batch(first, rows, (first + len(rows) - 1) / file.metadata.num_rows)
                        first, size, rows = first + len(rows), 0, []

    def convert(self, batch: Batch) -> Result:
        """A line of JSON for each row: its result, or null where it has none."""
        lines, changed, faults = [], 0, []
        for number, data in enumerate(batch.rows, batch.first):
            result = None
            try:
                if data is not None:
                    result = self.job(text := data.decode())
                    changed += result != text
            except UnicodeDecodeError:
                faults.append((number, f"its field {self.job.field!r} is not UTF-8"))
            lines.append(json.dumps(result, ensure_ascii=False) + "\n")
        return Result("".join(lines).encode(), len(lines), changed, faults, batch.share)

    def finish(self, spool: Path) -> Path:
        output, name = spool.with_suffix(".parquet"), self.job.output_field
        with self._open() as file, spool.open("rb") as results:
            schema = file.schema_arrow
            kind = TOKENS if self.job.task == "analyze" else self._text_type(schema)
            if name not in schema.names:
                schema = schema.append(pa.field(name, kind))
            elif name != self.job.field or self.job.task == "analyze":
                schema = schema.set(schema.get_field_index(name), pa.field(name, kind))
            with pq.ParquetWriter(output, schema) as writer:
                group, size = [], 0
                for table in file.iter_batches(ROWS_A_READ):
                    column = self._column(list(map(json.loads, islice(results, len(table)))), table, kind)
                    columns = [column if field == name else table[field] for field in schema.names]
                    group.append(pa.RecordBatch.from_arrays(columns, schema=schema))
                    if (size := size + group[-1].nbytes) >= ROW_GROUP_BYTES:
                        writer.write_table(pa.Table.from_batches(group))
                        group, size = [], 0
                writer.write_table(pa.Table.from_batches(group, schema))
        return output

    def _column(self, results: list[Any], table: Any, kind: Any) -> Any:
        if self.job.task == "analyze":
            return pa.array(results, TOKENS)
        # A row without a result keeps its bytes, even if they are not UTF-8.
        old = _as_bytes(table[self.job.field]).to_pylist()
        texts = [data if text is None else text.encode() for text, data in zip(results, old, strict=True)]
        return pa.array(texts, pa.large_binary()).view(pa.large_string()).cast(kind)

    def _text_type(self, schema: Any) -> Any:
        if self.job.field not in schema.names:
            raise missing_field(self.source, self.job.field, schema.names)
        kind = schema.field(self.job.field).type
        values = kind.value_type if pa.types.is_dictionary(kind) else kind
        if values not in (pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.large_binary()):
            raise ToegoError(f"{self.source}: its field {self.job.field!r} holds {kind}, not text")
        return kind

    @contextmanager
    def _open(self) -> Iterator[Any]:
        try:
            with pq.ParquetFile(self.source, buffer_size=1 << 20, pre_buffer=False) as file:
                yield file
        except (pa.ArrowException, OSError) as error:
            if isinstance(error, OSError) and error.errno:
                raise
            raise ToegoError(f"{self.source}: cannot read it as Parquet: {error}") from error


def _as_bytes(column: Any) -> Any:
    return (column.dictionary_decode() if pa.types.is_dictionary(column.type) else column).cast(pa.large_binary())
