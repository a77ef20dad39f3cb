"""A subset of regular expressions, matched straight from their text.

`re` takes half a millisecond to compile one with Hangul classes, and a page of prose uses a hundred, most only once.
"""

import cython

LONGEST_TEXT = 62  # a set of offsets is the bits of one integer


@cython.ccall
def search_end(pattern: str, text: str) -> cython.int:
    """The furthest offset at which a match ends, or -1."""
    reader: _Reader = _Reader(pattern, text)
    ends: cython.ulonglong = reader.alternatives(reader.everywhere)
    end: cython.int = -1
    while ends:
        ends, end = ends >> 1, end + 1
    return end


def matches(pattern: str, text: str) -> bool:
    return bool(search_end(f"^({pattern})$", text) >= 0)


@cython.final
@cython.cclass
class _Reader:
    """Each method reads a part of the pattern, and maps the offsets where that may start to those where it ends."""

    pattern: str
    text: str
    at: cython.Py_ssize_t
    everywhere: cython.ulonglong
    by_last_bits: cython.ulonglong[128]  # the offsets of the text's characters, to spare a scan for each literal

    def __init__(self, pattern: str, text: str) -> None:
        if len(text) > LONGEST_TEXT:
            raise ValueError("the text is too long to match")
        self.pattern, self.text, self.at = pattern, text, 0
        self.everywhere = (cython.cast(cython.ulonglong, 2) << len(text)) - 1
        i: cython.Py_ssize_t
        for i in range(len(text)):
            self.by_last_bits[ord(text[i]) % 128] |= cython.cast(cython.ulonglong, 1) << i

    @cython.cfunc
    @cython.exceptval(check=False)
    def alternatives(self, starts: cython.ulonglong) -> cython.ulonglong:
        ends: cython.ulonglong = self.sequence(starts)
        while self.take("|"):
            ends |= self.sequence(starts)
        return ends

    @cython.cfunc
    @cython.exceptval(check=False)
    def sequence(self, offsets: cython.ulonglong) -> cython.ulonglong:
        while self.at < len(self.pattern) and self.pattern[self.at] not in "|)":
            begin: cython.Py_ssize_t = self.at
            ends: cython.ulonglong = self.atom(offsets)
            if self.take("?"):
                offsets |= ends
            elif self.take("*"):
                offsets |= self.repeat(begin, ends)
            else:
                offsets = self.repeat(begin, ends) if self.take("+") else ends
        return offsets

    @cython.cfunc
    @cython.exceptval(check=False)
    def repeat(self, begin: cython.Py_ssize_t, ends: cython.ulonglong) -> cython.ulonglong:
        after: cython.Py_ssize_t = self.at
        fresh: cython.ulonglong = ends
        while fresh:
            self.at = begin
            fresh = self.atom(fresh) & ~ends
            ends |= fresh
        self.at = after
        return ends

    @cython.cfunc
    @cython.exceptval(check=False)
    def atom(self, starts: cython.ulonglong) -> cython.ulonglong:
        if self.take("("):
            ends: cython.ulonglong = self.look_around(starts) if self.take("?") else self.alternatives(starts)
            self.take(")")
            return ends
        if self.take("^"):
            return starts & 1
        if self.take("$"):
            return starts & ~(self.everywhere >> 1)
        if self.take("."):
            return starts << 1 & self.everywhere
        first: cython.Py_ssize_t
        if self.take("["):
            is_negated: cython.bint = self.take("^")
            first = self.at
            while self.at < len(self.pattern) and not self.take("]"):
                self.at += 1
            return self.step(starts, first, self.at - 1, is_negated)
        self.at += 1
        return self.step(starts, self.at - 1, self.at, False)

    @cython.cfunc
    @cython.exceptval(check=False)
    def look_around(self, starts: cython.ulonglong) -> cython.ulonglong:
        is_behind: cython.bint = self.take("<")
        is_wanted: cython.bint = self.take("=") or not self.take("!")
        begin: cython.Py_ssize_t = self.at
        found: cython.ulonglong = self.alternatives(self.everywhere if is_behind and starts else 0)
        rest: cython.ulonglong = 0 if is_behind else starts
        while rest:
            start: cython.ulonglong = rest & -rest
            self.at, rest = begin, rest ^ start
            found |= start if self.alternatives(start) else 0
        return starts & (found if is_wanted else ~found)

    @cython.cfunc
    @cython.exceptval(check=False)
    def step(
        self, starts: cython.ulonglong, first: cython.Py_ssize_t, last: cython.Py_ssize_t, is_negated: cython.bint
    ) -> cython.ulonglong:
        """Over one of the characters and ranges in `pattern[first:last]`."""
        ends: cython.ulonglong = 0
        while starts and first < last:
            low: cython.uint = ord(self.pattern[first])
            first += 2 if first + 2 < last and self.pattern[first + 1] == "-" else 0
            high: cython.uint = ord(self.pattern[first])
            likely: cython.ulonglong = starts & self.by_last_bits[low % 128] if low == high else starts
            i: cython.Py_ssize_t = 0
            while likely >> i and i < len(self.text):
                if likely >> i & 1 and low <= ord(self.text[i]) <= high:
                    ends |= cython.cast(cython.ulonglong, 2) << i
                i += 1
            first += 1
        return starts << 1 & self.everywhere & ~ends if is_negated else ends

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def take(self, character: cython.Py_UCS4) -> cython.bint:
        is_next: cython.bint = self.at < len(self.pattern) and self.pattern[self.at] == character
        self.at += is_next
        return is_next
