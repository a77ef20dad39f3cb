"""A project's settings (toego.toml, or [tool.toego] in pyproject.toml) and its word lists."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

from toego.errors import ToegoError
from toego.storage.text import Decoded, decode, read_bytes, read_text

if TYPE_CHECKING:
    from toego.morphology.analyzer import Analyzer
    from toego.proofreading.checker import Checker

SETTINGS_FILE = "toego.toml"
WORD_LIST = "toego-words.txt"
PROFILES = ("default", "chat")
_KEY_TYPES = {
    "words": list,
    "word-lists": list,
    "dictionaries": list,
    "terms": dict,
    "enable": list,
    "disable": list,
    "profile": str,
    "confusion-rules": list,
    "wordnet": str,
    "exclude": list,
}
_TYPE_NAMES = {list: "a list of strings", dict: "a table of strings", str: "a string"}


class Settings(NamedTuple):
    """What the settings file and the word lists say. Equal settings give equal checkers."""

    word_list: Path = Path(WORD_LIST)  # where added words go; it need not exist yet
    path: Path | None = None  # of the settings file
    words: tuple[str, ...] = ()
    dictionaries: tuple[Path, ...] = ()
    terms: tuple[tuple[str, str], ...] = ()
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    profile: str = "default"
    confusion_rules: tuple[Path, ...] = ()
    wordnet: Path | None = None
    exclude: tuple[str, ...] = ()  # patterns as in .gitignore
    stamps: tuple[int, ...] = ()  # when the dictionaries, rules and wordnet were last changed

    @property
    def folder(self) -> Path:
        """Where the patterns of `exclude` start."""
        return (self.path or self.word_list).parent

    def checker(self) -> "Checker":
        """A new Checker. Keep it: making one reads the user's dictionaries and rules."""
        from toego.proofreading.checker import Checker

        try:
            return Checker(
                words=self.words,
                dictionaries=self.dictionaries,
                terms=dict(self.terms),
                enable=self.enable,
                disable=self.disable,
                profile=self.profile,
                confusion_rules=self.confusion_rules,
                wordnet=self.wordnet,
            )
        except ToegoError as error:
            if self.path is None:
                raise
            raise ToegoError(f"{error} (settings: {self.path})") from error

    def analyzer(self) -> "Analyzer":
        from toego.morphology.analyzer import Analyzer

        return Analyzer(words=self.words, dictionaries=self.dictionaries)

    def add_word(self, word: str) -> "Settings":
        """Append a word to the user's list, and return the settings that know it."""
        word = _clean(word)
        if not word or not word.isprintable() or "#" in word:
            raise ToegoError(f"{word!r} cannot go in a word list: it must be one line of text, without #")
        if word in self.words:
            return self
        _append_line(self.word_list, word)
        return self._replace(words=(*self.words, word))

    def with_rules(self, enable: Iterable[str] = (), disable: Iterable[str] = ()) -> "Settings":
        """These settings with some rules switched, whatever the file says about them."""
        on, off = tuple(enable), tuple(disable)
        return self._replace(
            enable=(*(name for name in self.enable if name not in off), *on),
            disable=(*(name for name in self.disable if name not in on), *off),
        )


def find_settings(directory: str | os.PathLike[str] = ".", file: Path | None = None) -> Settings:
    """The nearest settings at or above a folder (or those of `file`), with every word list on the way up."""
    start = Path(os.path.abspath(directory))
    folders = (start, *start.parents)
    path: Path | None
    if file:
        path, table = Path(os.path.abspath(file)), _read_table(file) or {}
    else:
        path, table = next(_settings_files(folders), (None, {}))
    _validate(path, table)

    project = path.parent if path else next((folder for folder in folders if (folder / ".git").exists()), None)
    root = project or start
    found = [folder / WORD_LIST for folder in dict.fromkeys((*folders, root)) if (folder / WORD_LIST).is_file()]

    def locate(name: str) -> Path:
        return root / os.path.expanduser(name)

    lists = [*found, *map(locate, table.get("word-lists", ()))]
    words = [*map(_clean, table.get("words", ())), *(word for name in lists for word in read_words(name))]
    settings = Settings(
        word_list=found[0] if found and (found[0].is_relative_to(root) or not project) else root / WORD_LIST,
        path=path,
        words=tuple(dict.fromkeys(words)),
        dictionaries=tuple(map(locate, table.get("dictionaries", ()))),
        terms=tuple((_clean(term), _clean(preferred)) for term, preferred in table.get("terms", {}).items()),
        enable=tuple(table.get("enable", ())),
        disable=tuple(table.get("disable", ())),
        profile=table.get("profile", "default"),
        confusion_rules=tuple(map(locate, table.get("confusion-rules", ()))),
        wordnet=locate(table["wordnet"]) if "wordnet" in table else None,
        exclude=tuple(table.get("exclude", ())),
    )
    files = filter(None, (*settings.dictionaries, *settings.confusion_rules, settings.wordnet))
    return settings._replace(stamps=tuple(file.stat().st_mtime_ns for file in files if file.exists()))


def read_words(path: Path) -> list[str]:
    """A word list: a word a line, and # starts a comment."""
    lines = [line.partition("#")[0].strip() for line in read_text(path).splitlines()]
    for number, line in enumerate(lines, 1):
        if "\t" in line:
            raise ToegoError(f"{path}:{number}: a word list has one word a line; name a file with tags in dictionaries")
    return [_clean(line) for line in lines if line]


def _clean(word: str) -> str:
    return " ".join(normalize("NFC", word).split())


def _append_line(path: Path, line: str) -> None:
    """Add a line in the file's own encoding and line ends, leaving what is there untouched."""
    text, encoding, _ = decode(read_bytes(path), str(path)) if path.exists() else Decoded("")
    end = "\r\n" if "\r\n" in text else "\n"
    try:
        data = (("" if not text or text.endswith("\n") else end) + line + end).encode(encoding)
        with path.open("ab") as file:
            file.write(data)
    except UnicodeEncodeError as error:
        raise ToegoError(f"{path}: {encoding} cannot hold {line!r}; save the file as UTF-8 first") from error
    except OSError as error:
        raise ToegoError(f"{path}: cannot write it: {error.strerror}") from error


def _settings_files(folders: Iterable[Path]) -> Iterator[tuple[Path | None, dict[str, Any]]]:
    for path in (folder / name for folder in folders for name in (SETTINGS_FILE, "pyproject.toml")):
        if path.is_file() and (table := _read_table(path)) is not None:
            yield path, table


def _read_table(path: Path) -> dict[str, Any] | None:
    """The file's settings, or None for a pyproject.toml that has none."""
    text, shared = read_text(path), path.name == "pyproject.toml"
    if shared and "tool.toego" not in text and "[tool]" not in text:
        return None
    import tomllib

    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # A bare key must be ASCII, so this is the first mistake that everyone makes in [terms].
        unquoted = re.search(r"(?m)^\s*[가-힣][^=\n]*=|=[ \[]*[가-힣“‘]", text)
        hint = "; Korean keys and values need straight quotes" if unquoted else ""
        raise ToegoError(f"{path}: {error}{hint}") from error
    table: dict[str, Any] | None = document.get("tool", {}).get("toego", None if shared else document)
    return table


def _validate(path: Path | None, table: dict[str, Any]) -> None:
    if misplaced := [key for key in _KEY_TYPES if key in _leaves(table.get("terms"))]:
        raise ToegoError(f"{path}: {misplaced[0]} is read as a term; move it above the table of terms")
    for key, value in table.items():
        if key not in _KEY_TYPES:
            raise ToegoError(f"{path}: unknown setting {key!r}; {suggest(key, _KEY_TYPES)}")
        strings = _leaves(value)
        if not isinstance(value, _KEY_TYPES[key]) or not all(isinstance(item, str) for item in strings):
            raise ToegoError(f"{path}: {key} must be {_TYPE_NAMES[_KEY_TYPES[key]]}")
        if not all(item.strip() for item in strings):
            raise ToegoError(f"{path}: {key} holds an empty string")
    if (profile := table.get("profile", "default")) not in PROFILES:
        raise ToegoError(f"{path}: unknown profile {profile!r}; {suggest(profile, PROFILES)}")


def _leaves(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    return value if isinstance(value, list) else [value]


def suggest(name: str, known: Iterable[str]) -> str:
    """What to tell someone who mistyped one of the known names."""
    from difflib import get_close_matches

    names = list(known)
    close = get_close_matches(name.lower(), names, n=1, cutoff=0.6 if len(names) < 20 else 0)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(names)}"
