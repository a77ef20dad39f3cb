"""A morpheme and its place in the text."""

from collections.abc import Iterator

import cython


@cython.final
@cython.no_gc
@cython.freelist(256)
@cython.cclass
class Token:
    """`form` and `tag` of the morpheme at `text[start:end]`. Morphemes that share a syllable overlap."""

    def __init__(self, form: str, tag: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> None:
        self.form, self.tag, self.start, self.end = form, tag, start, end

    def __iter__(self) -> Iterator[str | int]:
        return iter((self.form, self.tag, self.start, self.end))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Token) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return Token, tuple(self)

    def __repr__(self) -> str:
        return f"Token(form={self.form!r}, tag={self.tag!r}, start={self.start}, end={self.end})"


def share_out(tokens: list[Token], lengths: list[int]) -> list[list[Token]]:
    """Deal the fresh tokens of joined texts back to each text, moving their offsets in place."""
    shares = []
    origin: cython.Py_ssize_t = 0
    length: cython.Py_ssize_t
    last: cython.Py_ssize_t = 0
    for length in lengths:
        first: cython.Py_ssize_t = last
        while last < len(tokens):
            token: Token = tokens[last]
            if token.start >= origin + length:
                break
            token.start, token.end, last = token.start - origin, token.end - origin, last + 1
        shares.append(tokens[first:last])
        origin += length
    return shares
