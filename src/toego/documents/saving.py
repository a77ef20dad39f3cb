"""Saving a file so that no failure can damage what was there."""

import os
import stat
from contextlib import suppress

from toego.errors import ToegoError


def write_atomically(path: str | os.PathLike[str], data: bytes, mode: int = 0o666) -> None:
    """Replace a file, keeping its permissions and owner, or create it with `mode`. A symlink stays one."""
    try:
        old = os.stat(path) if os.path.exists(path) else None
        if old and not stat.S_ISREG(old.st_mode):  # a pipe or a device has to stay one
            with open(path, "wb") as stream:
                stream.write(data)
        elif old and not os.access(path, os.W_OK):
            raise ToegoError(f"{path}: it is read-only")
        else:
            _replace(os.path.realpath(path), data, old, mode)
    except OSError as error:
        raise ToegoError(f"{path}: cannot write it: {error.strerror}") from error


def mode_of_copy(path: str | os.PathLike[str]) -> int:
    """The permissions for a corrected copy of a file: what was private stays private."""
    return os.stat(path).st_mode & 0o666 | 0o600


def _replace(path: str, data: bytes, old: os.stat_result | None, mode: int) -> None:
    unfinished = os.path.join(os.path.dirname(path), f".toego-{os.urandom(6).hex()}.part")
    mode = 0o600 if old else mode  # a private file's text is not readable by others on the way
    try:
        with open(unfinished, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            for owner in ((-1, old.st_gid), (old.st_uid, -1)):
                with suppress(AttributeError, OSError):  # not on Windows, nor for every user
                    os.chown(unfinished, *owner)
            os.chmod(unfinished, stat.S_IMODE(old.st_mode))
        os.replace(unfinished, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(unfinished)
