"""Raw text labelled by Kiwi, cached a file a source."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from toego.training.corpora import SOURCES, Source, read_lines, read_text

Label = tuple[str, str, int, int]  # form, tag, start, end


def label_sources(data: Path, cache_dir: Path) -> None:
    missing = [source for source in SOURCES if not _path(cache_dir, source).exists()]
    with ProcessPoolExecutor() as pool:
        jobs = pool.map(partial(_label_source, data, cache_dir), reversed(missing))
        list(tqdm(jobs, "labelling", total=len(missing), unit="source"))


def read_labels(cache_dir: Path, source: Source) -> Iterator[tuple[str, list[Label]]]:
    for line in read_lines(_path(cache_dir, source)):
        text, *fields = line.split("\t")
        columns = fields[0::4], fields[1::4], map(int, fields[2::4]), map(int, fields[3::4])
        yield text, list(zip(*columns, strict=True))


@cache
def load_kiwi() -> Any:
    from kiwipiepy import Kiwi

    return Kiwi(num_workers=1, load_multi_dict=False, load_typo_dict=False)


def label(text: str) -> list[Label]:
    return [(t.form, t.tag, t.start, t.end) for t in load_kiwi().tokenize(text)]


def _path(cache_dir: Path, source: Source) -> Path:
    return cache_dir / "labels" / f"{source.name}.tsv"


def _label_source(data: Path, cache_dir: Path, source: Source) -> None:
    path = _path(cache_dir, source)
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished, budget = path.with_suffix(".part"), source.labelled
    with unfinished.open("w", encoding="utf-8") as file:
        for text in read_text(data, source.name):
            print(text, *(field for token in label(text) for field in token), sep="\t", file=file)
            if (budget := budget - len(text)) <= 0:
                break
    unfinished.replace(path)
