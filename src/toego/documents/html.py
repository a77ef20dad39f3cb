"""HTML, and SAMI subtitles, which are a loose kind of it."""

import re

from toego.documents.tagged import BLANK, COMMENT, ENTITY, TAG, TEMPLATE, TaggedProse

# The standard library's parser gives no end positions, and takes quadratic time on unclosed tags.
QUOTED_TAG = r"""(?P<tag></?[A-Za-z](?:=\s*+"[^"]*"|=\s*+'[^']*'|[^>])*+>?)"""
NOT_SHOWN = r"(?P<skipped><(?P<raw>script|style|textarea)\b(?s:.*?)(?:</(?P=raw)\s*>|\Z)|<![^>]*>?)"
SERVER_CODE = r"<[?%](?s:.*?)(?:[?%]>|\Z)|\$\{[^{}]*\}"


class HtmlProse(TaggedProse):
    tokens = re.compile(
        f"{COMMENT}|{NOT_SHOWN}|{QUOTED_TAG}|{ENTITY}|{BLANK}|(?P<opaque>{TEMPLATE}|{SERVER_CODE})", re.IGNORECASE
    )

    def read(self) -> None:
        self.scan(0, len(self.source))
        self.end_paragraph()

    def add_other_tag(self, name: str, start: int, end: int) -> None:
        if name in ("img", "input"):
            super().add_other_tag(name, start, end)
        else:
            self.end_paragraph()


class SamiProse(HtmlProse):
    # Players put up with unclosed quotes in attributes, so subtitles have them.
    tokens = re.compile(f"{COMMENT}|{NOT_SHOWN}|{TAG}|{ENTITY}|{BLANK}", re.IGNORECASE)
