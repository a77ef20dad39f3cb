"""Model parts: safetensors files of flat arrays, memory-mapped and never copied."""

import json
import mmap
import os
from functools import cache
from typing import Any

from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from toego.errors import ToegoError

FORMAT_VERSION = "1"
MODEL_DIR = os.environ.get("TOEGO_MODEL") or os.path.join(os.path.dirname(os.path.dirname(__file__)), "model")
TYPE_CODES: dict[str, Any] = {
    "U8": "B",
    "I8": "b",
    "U16": "H",
    "I16": "h",
    "U32": "I",
    "I32": "i",
    "U64": "Q",
    "F32": "f",
}

Arrays = dict[str, Any]  # a name -> a one-dimensional memoryview


@cache
def load_part(name: str) -> Arrays:
    """A part of the shipped model."""
    return read_arrays(os.path.join(MODEL_DIR, f"{name}.safetensors"))


def read_arrays(path: str | os.PathLike[str]) -> Arrays:
    # The safetensors library would copy every array and import NumPy, which start-up cannot afford.
    try:
        with open(path, "rb") as file:
            view = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        header, body = _split(view)
        metadata = header.pop("__metadata__")
        if metadata["format"] != FORMAT_VERSION:
            raise ValueError(f"it has format {metadata['format']}, and this release reads {FORMAT_VERSION}")
        # The kernels index these arrays unchecked, so damage has to be caught here.
        if _checksum(header, body) != metadata["xxh3"]:
            raise ValueError("it is truncated or damaged")
        return {key: body[slice(*at["data_offsets"])].cast(TYPE_CODES[at["dtype"]]) for key, at in header.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ToegoError(f"cannot load the model file {path}: {error}") from error


def write_arrays(path: str | os.PathLike[str], arrays: Arrays) -> None:
    """Save NumPy arrays; `bytes` and `str` values are stored as U8, the latter in UTF-8."""
    import numpy as np
    from safetensors.numpy import save

    def flat(value: Any) -> Any:
        value = value.encode() if isinstance(value, str) else value
        return np.frombuffer(value, np.uint8) if isinstance(value, bytes) else np.ascontiguousarray(value).ravel()

    tensors = {name: flat(value) for name, value in arrays.items()}
    checksum = _checksum(*_split(memoryview(save(tensors))))
    unfinished = f"{os.fspath(path)}.part"
    with open(unfinished, "wb") as file:
        file.write(save(tensors, {"format": FORMAT_VERSION, "xxh3": checksum}))
    os.replace(unfinished, path)  # running programs keep their map of the old file


def _split(file: memoryview) -> tuple[dict[str, Any], memoryview]:
    header_end = 8 + int.from_bytes(file[:8], "little")
    return json.loads(bytes(file[8:header_end])), file[header_end:]


def _checksum(header: dict[str, Any], body: memoryview) -> str:
    return xxh3_64_hexdigest(body, seed=xxh3_64_intdigest(json.dumps(header, sort_keys=True).encode()))
