"""SubRip and WebVTT: each cue is a paragraph."""

import re

from toego.documents.tagged import BLANK, ENTITY, TAG, TaggedProse

LINE = re.compile(r"([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")
TIMING = re.compile(r"\s*[\d:.,]+\s*-->")
CUE_NUMBER = re.compile(r"\d+\s*[\r\n]\s*[\d:.,]+\s*-->")
STYLING = r"(?P<skipped>\{\\[^{}]*\}|<\d[\d:.]*>)"  # {\an8}, and the time at which a word appears


class SubRipProse(TaggedProse):
    tokens = re.compile(f"{TAG}|{STYLING}|{ENTITY}|{BLANK}")
    blank_line_ends_cue = False  # players show whatever comes before the next cue

    def read(self) -> None:
        in_cue = not self.blank_line_ends_cue
        for line in LINE.finditer(self.source):
            if TIMING.match(line[1]):
                self.end_paragraph()
                in_cue = True
            elif not line[1].strip():
                in_cue = in_cue and not self.blank_line_ends_cue
            elif not in_cue:
                self.comments.append(line.span(1))
            elif not CUE_NUMBER.match(self.source, line.start()):
                self.scan(*line.span(1))
                self.add_break(line.end(1), line.end())
        self.end_paragraph()

    def escape(self, text: str) -> str:
        return text  # players show entities as they are written


class WebVttProse(SubRipProse):
    blank_line_ends_cue = True
    escape = TaggedProse.escape
