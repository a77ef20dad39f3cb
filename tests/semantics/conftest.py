import pytest

from toego.morphology.analyzer import Analyzer
from toego.semantics.confusions import Confusions


@pytest.fixture(scope="session")
def lexemes():
    return Analyzer().lexemes


@pytest.fixture(scope="session")
def shipped():
    return Confusions()


@pytest.fixture(scope="session")
def propose(lexemes, shipped):
    return lambda text, confusions=shipped: confusions.propose(text, lexemes(text))


@pytest.fixture(scope="session")
def correct(propose, shipped):
    """The text with the surest proposal applied."""

    def apply(text, confusions=shipped):
        best = max(propose(text, confusions), key=lambda proposal: proposal.confidence, default=None)
        return text[: best.start] + best.suggestions[0] + text[best.end :] if best else text

    return apply


@pytest.fixture(scope="session")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("semantics")

    def write_file(content, name="file", encoding="utf-8"):
        (folder / name).write_bytes(content.encode(encoding))
        return folder / name

    return write_file
