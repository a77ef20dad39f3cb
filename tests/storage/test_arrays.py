import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego import ToegoError
from toego.storage import arrays
from toego.storage.hashing import Table, hash_text
from toego.training.keys import keys_of_spans, make_table


@pytest.fixture
def part(tmp_path):
    path = tmp_path / "내 문서" / "part.safetensors"
    path.parent.mkdir()
    arrays.write_arrays(path, {"numbers": np.arange(100, dtype=np.uint32), "text": "퇴고"})
    return path


def test_arrays_come_back(part):
    loaded = arrays.read_arrays(part)
    assert list(loaded["numbers"]) == list(range(100))
    assert bytes(loaded["text"]).decode() == "퇴고"


def test_any_truncation_is_an_error(part):
    whole = part.read_bytes()
    for length in range(len(whole)):
        part.write_bytes(whole[:length])
        with pytest.raises(ToegoError, match=r"part\.safetensors"):
            arrays.read_arrays(part)


def test_a_flipped_bit_is_an_error_or_harmless(part):
    whole = part.read_bytes()
    expected = {name: (view.format, bytes(view)) for name, view in arrays.read_arrays(part).items()}
    for at in range(len(whole)):
        part.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        try:
            loaded = arrays.read_arrays(part)
        except ToegoError:
            continue
        assert {name: (view.format, bytes(view)) for name, view in loaded.items()} == expected
        del loaded


def test_another_format_is_named(part, monkeypatch):
    monkeypatch.setattr(arrays, "FORMAT_VERSION", "2")
    with pytest.raises(ToegoError, match="has format 1, and this release reads 2"):
        arrays.read_arrays(part)


@given(st.dictionaries(st.integers(0, 2**64 - 1), st.integers(0, 255), min_size=1))
def test_a_table_holds_its_keys_and_no_others(values):
    table = Table(make_table(list(values), list(values.values()), 8))
    assert {key: table.get(key) for key in values} == values
    assert table.get(min(set(range(len(values) + 1)) - set(values))) == -1


@given(st.text(min_size=1))
def test_training_and_the_kernels_agree_on_keys(text):
    [key] = keys_of_spans(np.array([ord(c) for c in text]), np.array([0]), np.array([len(text)]))
    assert key == hash_text(text)
