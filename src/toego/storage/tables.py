"""The commented, tab-separated tables that hold linguistic knowledge."""

import os


def read_rows(module_file: str, name: str) -> list[dict[str, str]]:
    """The rows of `data/<name>` beside a module. The first line that is no comment names the columns."""
    with open(os.path.join(os.path.dirname(module_file), "data", name), encoding="utf-8") as file:
        header, *rows = (line.rstrip("\n").split("\t") for line in file if line.strip() and line[0] != "#")
    return [dict(zip(header, row, strict=True)) for row in rows]
