"""Cuts text into runs of one script, addresses and emoji, and spells it in the units that the automaton reads."""

import cython

from toego.storage.hashing import integers

LONGEST_MAILBOX = cython.declare(cython.int, 64)  # RFC 5321; it also bounds the look-ahead for @


@cython.final
@cython.cclass
class Scanner:
    """Holds one window of text at a time, with a line feed after it."""

    def __init__(self, capacity: int) -> None:
        self.text, self.unit_at = integers(capacity + 1), integers(capacity + 2)
        self.units, self.character_at = integers(3 * capacity + 3), integers(3 * capacity + 3)

    @cython.cfunc
    def load(self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.void:
        if not 0 <= start <= end <= min(len(text), start + len(self.text) - 1):
            raise ValueError("not a window of the text")
        i: cython.Py_ssize_t
        for i in range(start, end):
            self.text[i - start] = ord(text[i])
        self.text[end - start] = ord("\n")
        self.size = end - start + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spell_out(self) -> cython.int:
        """Fill in the units and the maps between them and the characters; return their number."""
        i: cython.int
        at: cython.int = 0
        for i in range(self.size):
            self.unit_at[i] = at
            self.character_at[at] = self.character_at[at + 1] = self.character_at[at + 2] = i
            at = self.spell(self.text[i], at)
        self.unit_at[self.size] = at
        return at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def next_segment(self, start: cython.int) -> tuple[cython.int, cython.int]:
        """The kind and the end of the segment at `start`."""
        first: cython.int = self.text[start]
        kind: cython.int = kind_of(first)
        end: cython.int = start + 1
        if first < 128 and kind in (Segment.LATIN, Segment.DIGITS):
            if self.url_end(start):
                return Segment.URL, self.url_end(start)
            if self.email_end(start):
                return Segment.EMAIL, self.email_end(start)
        if kind == Segment.EMOJI:
            while end < self.size and continues_emoji(self.text[end - 1], self.text[end], end - start):
                end += 1
        elif kind == Segment.SYMBOL:
            # Dots make one ellipsis, and bare letters one ㅋㅋ or ㅠㅠ.
            while end < self.size and (
                self.text[end] == first == ord(".") or (is_letter(first) and is_letter(self.text[end]))
            ):
                end += 1
        elif kind != Segment.NEWLINE:
            while end < self.size and (
                kind_of(self.text[end]) == kind or (kind == Segment.DIGITS and self.in_number(end))
            ):
                end += 1
        return kind, end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spell(self, character: cython.int, at: cython.int) -> cython.int:
        """Write a character as one to three byte-sized units, and return where they end.

        Initials are 1 to 19, medials 20 to 40 and finals 41 to 67.
        """
        if 0xAC00 <= character <= 0xD7A3:
            character -= 0xAC00
            self.units[at], self.units[at + 1], self.units[at + 2] = (
                1 + character // 588,
                20 + character // 28 % 21,
                40 + character % 28,
            )
            return at + 2 + (character % 28 > 0)
        if 0x1100 <= character <= 0x1112:
            self.units[at] = 1 + character - 0x1100
        elif 0x1161 <= character <= 0x1175:
            self.units[at] = 20 + character - 0x1161
        elif 0x11A8 <= character <= 0x11C2:
            self.units[at] = 41 + character - 0x11A8
        elif character < 60:
            self.units[at] = 68 + character
        else:
            self.units[at], self.units[at + 1], self.units[at + 2] = (
                128 | character >> 14,
                128 | character >> 7 & 127,
                128 | character & 127,
            )
            return at + 3
        return at + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def in_number(self, at: cython.int) -> cython.bint:
        """The point of 3.14 or the comma of 1,000."""
        digits: cython.int = 0
        while digits < 4 and at + digits + 1 < self.size and kind_of(self.text[at + digits + 1]) == Segment.DIGITS:
            digits += 1
        return (self.text[at] == ord(".") and digits > 0) or (self.text[at] == ord(",") and digits == 3)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def url_end(self, start: cython.int) -> cython.int:
        """Where the URL at `start` ends, or 0. Hangul belongs to it right after a delimiter, as in /wiki/퇴고."""
        end: cython.int = start
        while end < self.size and end - start < 8 and is_ascii_letter(self.text[end]):
            end += 1
        if end + 3 >= self.size or end == start:
            return 0
        scheme: cython.bint = self.text[end] == ord(":") and self.text[end + 1] == self.text[end + 2] == ord("/")
        www: cython.bint = end - start == 3 and self.text[start] == self.text[start + 1] == self.text[start + 2] == ord(
            "w"
        )
        if not (scheme or (www and self.text[end] == ord("."))):
            return 0
        while end < self.size:
            c: cython.int = self.text[end]
            before: cython.int = self.text[end - 1]
            if kind_of(c) == Segment.HANGUL:
                if before < 128 and before not in (47, 61, 35, 95, 45, 43, 46, 58):  # / = # _ - + . :
                    break
            elif not 32 < c < 127 or c in (34, 39, 40, 41, 60, 62, 91, 93, 96):  # quotes and brackets
                break
            end += 1
        while self.text[end - 1] in (ord("."), ord(","), ord("!"), ord("?")):
            end -= 1
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def email_end(self, start: cython.int) -> cython.int:
        """Where the e-mail address at `start` ends, or 0."""
        end: cython.int = start
        while end < self.size and end - start < LONGEST_MAILBOX and in_name(self.text[end]):
            end += 1
        if end == self.size or self.text[end] != ord("@"):
            return 0
        last_letter: cython.int = 0
        dotted: cython.bint = False
        end += 1
        while end < self.size and end - start < 4 * LONGEST_MAILBOX and in_name(self.text[end]):
            dotted |= self.text[end] == ord(".")
            end += 1
            if dotted and is_ascii_letter(self.text[end - 1]):
                last_letter = end
        return last_letter


def to_units(text: str) -> bytes:
    scanner: Scanner = Scanner(len(text))
    scanner.load(text, 0, len(text))
    return bytes([scanner.units[i] for i in range(scanner.spell_out() - 1)])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def kind_of(c: cython.int) -> cython.int:
    if 0xAC00 <= c <= 0xD7A3:
        return Segment.HANGUL
    if c in (0x0A, 0x0D, 0x2028, 0x2029):
        return Segment.NEWLINE
    if 9 <= c <= 12 or 28 <= c <= 32 or 0x2000 <= c <= 0x200A or c in (0x85, 0xA0, 0x1680, 0x202F, 0x205F, 0x3000):
        return Segment.SPACE
    if ord("0") <= c <= ord("9") or 0xFF10 <= c <= 0xFF19:
        return Segment.DIGITS
    accented: cython.bint = 0xC0 <= c <= 0x24F and c not in (0xD7, 0xF7)
    if is_ascii_letter(c) or accented or 0x300 <= c <= 0x52F or 0x3041 <= c <= 0x30FA or 0xFF21 <= c <= 0xFF3A:
        return Segment.LATIN  # Sejong's SL is any foreign script: Greek, Cyrillic and kana too
    if 0x3400 <= c <= 0x9FFF or 0xF900 <= c <= 0xFAFF or 0x20000 <= c <= 0x323AF:
        return Segment.HANJA
    if 0x1F000 <= c <= 0x1FAFF or 0x2600 <= c <= 0x27BF or 0x2B50 <= c <= 0x2B55:
        return Segment.EMOJI
    return Segment.SYMBOL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_ascii_letter(c: cython.int) -> cython.bint:
    return ord("a") <= c | 32 <= ord("z")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_letter(c: cython.int) -> cython.bint:
    return 0x3131 <= c <= 0x3163


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def in_name(c: cython.int) -> cython.bint:
    return is_ascii_letter(c) or ord("0") <= c <= ord("9") or c in (ord("."), ord("-"), ord("_"), ord("+"), ord("%"))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def continues_emoji(before: cython.int, c: cython.int, length: cython.int) -> cython.bint:
    modifier: cython.bint = c in (0x200D, 0xFE0F) or 0x1F3FB <= c <= 0x1F3FF or 0xE0020 <= c <= 0xE007F
    flag: cython.bint = length == 1 and 0x1F1E6 <= before <= 0x1F1FF and 0x1F1E6 <= c <= 0x1F1FF
    return modifier or flag or (before == 0x200D and kind_of(c) == Segment.EMOJI)
