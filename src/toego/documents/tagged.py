"""Text with tags and entities in it, as HTML, Markdown, subtitles and translations all have."""

import re
from html import escape, unescape

from toego.documents.prose import LITERAL, OPAQUE, Prose

# A word may run across these.
INLINE_TAGS = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "cite", "data", "del", "dfn", "em", "font", "i", "ins", "mark", "nobr"),
    *("q", "rb", "ruby", "s", "small", "span", "strike", "strong", "time", "u", "wbr"),
    *("c", "lang", "v"),  # WebVTT's
}
RUBY_TAGS = {"rp", "rt"}  # readings shown above the text
CODE_TAGS = {"code", "kbd", "math", "pre", "samp", "sub", "sup", "svg", "tt", "var"}

# Parts of the formats' `tokens` patterns. A group's name tells `add_token` what it matched.
TAG = r"(?P<tag></?[A-Za-z][^<>]*>)"
COMMENT = r"(?P<comment><!--(?s:.*?)(?:-->|\Z))"
ENTITY = r"(?P<entity>&(?:#[0-9]{1,7}|#[Xx][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});|&nbsp)"
BLANK = r"(?P<blank>[ \t\r\n]{2,}|[\t\r\n])"
TEMPLATE = r"\{\{[^{}`]*\}\}|\{%[^{}`]*%\}"

TAG_NAME = re.compile(r"<(/?)([^\s/>.]*)")


class TaggedProse(Prose):
    tokens: re.Pattern[str]  # whatever is not plain text
    hidden_by = ""  # the open element whose content is not prose

    def escape(self, text: str) -> str:
        return escape(text, quote=False)

    def scan(self, start: int, end: int) -> None:
        for token in self.tokens.finditer(self.source, start, end):
            self.add_words(start, token.start())
            if token.lastgroup == "tag" or not self.hidden_by:
                self.add_token(token)
            start = token.end()
        self.add_words(start, end)

    def add_token(self, token: re.Match[str]) -> None:
        start, end = token.span()
        match token.lastgroup:
            case "tag":
                self.add_tag(start, end)
            case "comment":
                self.comments.append((start, end))
            case "blank":
                self.add_space(start, end)
            case "entity" if unescape(token[0]).isspace():
                self.add_space(start, end)
            case "entity":
                self.add_encoded(unescape(token[0]), start, end)
            case "opaque":
                self.add_fixed(OPAQUE, start, end)

    def add_words(self, start: int, end: int) -> None:
        if start < end and not self.hidden_by:
            self.add(start + (self.source[start] == " " and not self._ends_in_word()), end)

    def add_space(self, start: int, end: int) -> None:
        """White space that is shown as one space."""
        if self._ends_in_word():
            self.add_encoded(" ", start, end)

    def add_break(self, start: int, end: int) -> None:
        """A line break that the writer means: the sentence goes on across it, and it stays."""
        self._trim()
        if self._ends_in_word():
            self.add_fixed(" ", start, end)

    def add_tag(self, start: int, end: int) -> None:
        tag = TAG_NAME.match(self.source, start, end)
        assert tag
        closes, name = bool(tag[1]), tag[2].lower()
        if self.hidden_by:
            if closes and (name == self.hidden_by or (name == "ruby" and self.hidden_by in RUBY_TAGS)):
                self.hidden_by = ""
                self.close_markup(end)
        elif name in INLINE_TAGS:
            if closes:
                self.close_markup(end)
        elif name == "br":
            self.add_break(start, end)
        elif not closes and self.source[end - 2] != "/" and (name in CODE_TAGS or name in RUBY_TAGS):
            self.hidden_by = name
            if name in CODE_TAGS:
                self.add_fixed(OPAQUE, start, end)
        else:
            self.add_other_tag(name, start, end)

    def add_other_tag(self, name: str, start: int, end: int) -> None:
        self.add_fixed(OPAQUE, start, end)

    def end_paragraph(self) -> None:
        self.hidden_by = ""
        self._trim()
        super().end_paragraph()

    def _ends_in_word(self) -> bool:
        return bool(self.pieces) and self.pieces[-1][0][-1] not in " \n"

    def _trim(self) -> None:
        """Drop a space at the end, which is never shown."""
        if self.pieces and self.pieces[-1][0][-1] == " ":
            text, start, _, kind = self.pieces.pop()
            if kind == LITERAL:
                self.add(start, start + len(text.rstrip(" ")))
