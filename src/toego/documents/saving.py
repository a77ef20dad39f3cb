"""Saving a file so that no failure can damage what was there."""

import os
import stat
from contextlib import suppress

from toego.errors import ToegoError


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace or create a file. Its permissions and owner are kept, and a symlink's target is what changes."""
    try:
        old = os.stat(path) if os.path.exists(path) else None
        if old and not stat.S_ISREG(old.st_mode):  # a pipe or a device has to stay one
            with open(path, "wb") as stream:
                stream.write(data)
        elif old and not os.access(path, os.W_OK):
            raise ToegoError(f"{path}: it is read-only")
        else:
            _replace(os.path.realpath(path), data, old)
    except OSError as error:
        raise ToegoError(f"{path}: cannot write it: {error.strerror}") from error


def _replace(path: str, data: bytes, old: os.stat_result | None) -> None:
    unfinished = os.path.join(os.path.dirname(path), f".toego-{os.urandom(6).hex()}.part")
    mode = 0o600 if old else 0o666  # a private file's text is not readable by others on the way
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
