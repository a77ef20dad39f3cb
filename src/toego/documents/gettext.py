"""gettext catalogues: each translation is a paragraph."""

import re

from toego.documents.prose import Edit
from toego.documents.tagged import BLANK, ENTITY, TAG, TEMPLATE, TaggedProse

WRAP = r'"\s*+"'  # a long string goes on in the next line, even from the middle of a tag
STATEMENT = re.compile(rf'(?P<comment>#[^\r\n]*)|(?P<keyword>msg\w+)|"(?P<string>(?:[^"\\\r\n]|\\.|{WRAP})*+)"?')
PRINTF = r"%(?:\(\w+\)|\d+\$)?[-+#0']?\d*(?:\.\d+)?[hlLqjzt]{0,2}[A-Za-z@]|%\d+|%%"
PLACEHOLDER = rf"{TEMPLATE}|{PRINTF}|[$%]?\{{[^{{}}]*\}}|\$[A-Za-z0-9_]+|``[^`]*``|(?::[a-z:]{{1,30}}:)?`[^`]*`"


class GettextProse(TaggedProse):
    tokens = re.compile(rf"(?P<escape>\\.)|(?P<skipped>{WRAP})|{TAG}|{ENTITY}|{BLANK}|(?P<opaque>{PLACEHOLDER})")

    def read(self) -> None:
        keyword, has_original = "", False  # the entry with an empty original is the header
        for statement in STATEMENT.finditer(self.source):
            if statement.lastgroup == "comment":
                self.comments.append(statement.span())
            elif statement.lastgroup == "keyword":
                self.end_paragraph()
                keyword = statement[0]
            elif keyword == "msgid":
                has_original = bool(re.sub(WRAP, "", statement["string"]))
            elif keyword == "msgstr" and has_original:
                self.scan(*statement.span("string"))
        self.end_paragraph()

    def add_token(self, token: re.Match[str]) -> None:
        if token.lastgroup != "escape":
            super().add_token(token)
        elif token[0][1] in '"\\':
            self.add_encoded(token[0][1], *token.span())
        else:
            self.add_break(*token.span())

    def escape(self, text: str) -> str:
        return "\\" + text if text in ('"', "\\") else text

    def allows(self, edits: list[Edit]) -> bool:
        return not any(edit.text in ("%", "{", "}") for edit in edits)  # the program would read a placeholder
