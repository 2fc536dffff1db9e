"""The streamed reader, against the standard library reading the same text whole."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablee.errors import BadInput
from tablee.table.files import json_stream
from tablee.table.files.json_stream import JsonStream

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=4),
    max_leaves=12,
)


class Trickle(io.BytesIO):
    """So that every word, number, escape and character is cut somewhere."""

    def __init__(self, text, size):
        super().__init__(text.encode())
        self._size = size

    def read(self, _):
        return super().read(self._size)


def walked(stream, depth):
    if depth and stream.peek() == "{":
        return {key: walked(stream, depth - 1) for key in stream.keys("here")}
    if depth and stream.peek() == "[":
        return [walked(stream, depth - 1) for _ in stream.items("here")]
    return stream.value()


@given(VALUES, st.integers(1, 9), st.integers(0, 3), st.booleans(), st.sampled_from([None, 1]))
def test_any_value_reads_the_same_however_it_arrives(value, size, depth, escaped, indent):
    stream = JsonStream(Trickle(json.dumps(value, ensure_ascii=escaped, indent=indent), size))
    assert walked(stream, depth) == value
    stream.finish()


@pytest.mark.parametrize("depth", range(3))
def test_a_file_cut_anywhere_is_called_truncated_at_its_last_line(depth):
    text = json.dumps({"a": [1.5e-7, True, None, "é🐉\n"], "b": {"c": -12}}, indent=1)
    for end in range(len(text)):
        with pytest.raises(BadInput) as refused:
            walked(JsonStream(Trickle(text[:end], 5)), depth)
        if text[:end].endswith((".", "e", "e-")) and refused.value.key == "table.file.syntax":
            continue
        assert f"truncated: it stops at line {text[:end].count(chr(10)) + 1}." in refused.value.text("en")


def test_commas_inside_a_text_are_not_values(monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_VALUES", 100)
    tape = json.dumps([{"a": 1}] * 500)
    assert JsonStream(Trickle(json.dumps({"tape": tape}), 999)).value() == {"tape": tape}
    with pytest.raises(BadInput, match="1"):
        JsonStream(Trickle(tape, 999)).value()


def test_an_endless_text_is_refused_before_its_end(monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_PIECE", 2_000_000)
    file = io.BytesIO(b'"' + b"a" * 20_000_000)
    with pytest.raises(BadInput) as refused:
        JsonStream(file).value()
    assert (refused.value.key, file.tell() < 5_000_000) == ("table.file.piece_too_large", True)
