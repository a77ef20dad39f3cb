"""Markdown, as GitHub reads it, with front matter, mathematics, wiki links and template tags."""

import re
from typing import Any

from pyromark import Options, events, events_with_range

from toego.documents.prose import LITERAL, OPAQUE, Edit, splice
from toego.documents.tagged import COMMENT, TEMPLATE, TaggedProse

OPTIONS = (
    Options.ENABLE_FOOTNOTES
    | Options.ENABLE_GFM
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TABLES
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_WIKILINKS
)
# The parser's own option would also take two rules in the middle of a page for front matter.
FRONT_MATTER = re.compile(r"\ufeff?(?:\s*+(---|\+\+\+)[ \t]*\r?\n(?s:.*?)^(?:\1|\.\.\.)[ \t\r]*$)?", re.MULTILINE)
EMPHASIS = ("Emphasis", "Strong", "Strikethrough")
LINKS_WITH_OWN_TEXT = ("Inline", "Reference", {"WikiLink": {"has_pothole": True}})  # in others it is the target
SPECIAL = re.compile(r"[\\`*_~\[\]<>&|$#]")
NEAR_MARKUP = re.compile(r"[\\`*_~\[\]<>&|$#\r\n]")
ADDRESS_AT_END = re.compile(r"(?:://|www\.)[^\s()<>]*\Z")
WRAP = re.compile(r"\s*(?:>[ \t]*)*")  # a line end, with the indentation and quote marks after it
REACH = 1000  # how far from an edit its effect on the markup is looked for


class MarkdownProse(TaggedProse):
    def read(self) -> None:
        # A copy for the parser, with the same offsets.
        page = re.sub(r"\r(?!\n)", "\n", self.source)
        page = self._page = re.sub(TEMPLATE, lambda tag: OPAQUE * len(tag[0]), page)
        body = FRONT_MATTER.match(page)
        assert body
        self._bytes = page[body.end() :].encode(errors="replace")
        self._byte, self._character = 0, body.end()
        skip_to = 0
        event: Any
        for event, at in events_with_range(self._bytes.decode(), options=OPTIONS):
            if at["start"] < skip_to:
                continue
            kind, value = next(iter(event.items())) if isinstance(event, dict) else (event, "")
            if kind == "Text":
                self._add_text(value, *self._span(at))
            elif kind == "End":
                self._end(value, at)
            elif kind == "Start":
                skip_to = self._start(value, at)
            else:
                self._add_inline(kind, *self._span(at))

    def _span(self, at: Any) -> tuple[int, int]:
        return self._offset(at["start"]), self._offset(at["end"])

    def _offset(self, byte: int) -> int:
        """The parser counts bytes, and mostly asks in order."""
        if byte >= self._byte:
            self._character += len(self._bytes[self._byte : byte].decode())
        else:
            self._character -= len(self._bytes[byte : self._byte].decode())
        self._byte = byte
        return self._character

    def _start(self, element: Any, at: Any) -> int:
        """Open an element; if it is not prose, return the byte at which it ends."""
        if element in EMPHASIS:
            return 0
        name = next(iter(element)) if isinstance(element, dict) else element
        if name == "Link" and element[name]["link_type"] in LINKS_WITH_OWN_TEXT:
            return 0
        if name in ("Link", "Image"):
            self._add_inline(name, *self._span(at))
            return int(at["end"])
        self.end_paragraph()
        if name == "HtmlBlock":
            self.comments += [comment.span() for comment in re.compile(COMMENT).finditer(self.source, *self._span(at))]
        return at["end"] if name in ("HtmlBlock", "CodeBlock") else 0

    def _end(self, element: Any, at: Any) -> None:
        if element in EMPHASIS or element == "Link":
            self.close_markup(self._offset(at["end"]))
        else:
            self.end_paragraph()

    def _add_text(self, text: str, start: int, end: int) -> None:
        if self.hidden_by or not text:
            return
        if OPAQUE in text and len(text) == end - start:
            for part in re.finditer(f"({OPAQUE}+)|[^{OPAQUE}]+", text):
                span = start + part.start(), start + part.end()
                self.add_fixed(OPAQUE, *span) if part[1] else self.add_words(*span)
        elif len(text) != end - start:
            self.add_space(start, end) if text.isspace() else self.add_encoded(text, start, end)
        elif text[0] == " ":
            self.add_words(start, end)
        else:
            self.pieces.append((self.source[start:end], start, end, LITERAL))

    def _add_inline(self, kind: str, start: int, end: int) -> None:
        if kind == "InlineHtml" and self.source.startswith("<!--", start):
            self.comments.append((start, end))
        elif kind == "InlineHtml":
            self.add_tag(start, end)
        elif self.hidden_by or kind == "TaskListMarker":
            pass
        elif kind == "SoftBreak":
            self.add_space(start, WRAP.match(self.source, start).end())  # type: ignore[union-attr]
        elif kind == "HardBreak":
            self.add_break(start, end)
        elif kind == "FootnoteReference":
            self.close_markup(end)
        elif kind == "Rule":
            self.end_paragraph()
        else:
            self.add_fixed(OPAQUE, start, end)

    def escape(self, text: str) -> str:
        return "\\" + text if SPECIAL.match(text) else text

    def allows(self, edits: list[Edit]) -> bool:
        """Writers leave a space before a particle where Markdown needs it: `**학교(school)** 에`, `https://a.kr 에`."""
        if not edits:
            return True
        first, last = edits[0].start, edits[-1].end
        for edit in edits:
            if not edit.text and ADDRESS_AT_END.search(self.source, max(edit.start - REACH, 0), edit.start):
                return False
        if not NEAR_MARKUP.search(self.source, max(first - 2, 0), last + 2):
            return True
        start, end = self._lines_of_paragraph(edits[0].piece, first, last)
        return _markup(self._page[start:end]) == _markup(splice(self._page, start, end, edits))

    def _lines_of_paragraph(self, piece: int, first: int, last: int) -> tuple[int, int]:
        start, _ = _line_around(self.text, self.offsets[piece], self.offsets[piece])
        _, end = _line_around(self.text, self.offsets[piece + 1], self.offsets[piece + 1])
        start = max(min(self.span(start)[0], first), first - REACH)
        end = min(max(self.span(end - 1)[1], last), last + REACH)
        return _line_around(self._page, start, end)


def _line_around(text: str, start: int, end: int) -> tuple[int, int]:
    """A span widened to whole lines, but by no more than the reach."""
    low, high = max(start - REACH, 0), min(end + REACH, len(text))
    line_end = text.find("\n", end, high)
    return max(text.rfind("\n", low, start) + 1, low), high if line_end < 0 else line_end


def _markup(source: str) -> list[Any]:
    found = events(source.lstrip().encode(errors="replace").decode(), options=OPTIONS)
    return [event for event in found if event != "SoftBreak" and not (isinstance(event, dict) and "Text" in event)]
