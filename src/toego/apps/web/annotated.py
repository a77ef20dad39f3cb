"""LanguageTool's annotated text: prose among markup, with offsets in UTF-16 units."""

import re
from bisect import bisect_left
from typing import Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from toego.documents.prose import Prose
from toego.errors import ToegoError


class Part(BaseModel):
    text: str | None = None
    markup: str | None = None
    stands_for: str | None = Field(default=None, alias="interpretAs")

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.text is None) == (self.markup is None) or None not in (self.text, self.stands_for):
            raise ValueError("give either text, or markup with an optional interpretAs")
        return self


class Data(BaseModel):
    text: str | None = None
    annotation: list[Part] | None = None


class AnnotatedProse(Prose):
    def __init__(self, parts: list[Part]) -> None:
        self._parts = parts
        super().__init__("".join(part.text or part.markup or "" for part in parts))
        self._wide = [match.start() for match in re.finditer("[\U00010000-\U0010ffff]", self.source)]

    def read(self) -> None:
        start = 0
        for part in self._parts:
            end = start + len(part.text or part.markup or "")
            if part.text:
                self.add(start, end)
            elif part.stands_for:
                self.add_fixed(part.stands_for, start, end)
            start = end

    def to_utf16(self, offset: int) -> int:
        """An offset into the source, as Java and JavaScript count it."""
        return offset + bisect_left(self._wide, offset)


def read_data(data: str) -> list[Part]:
    """The parts of a request's `data` parameter."""
    try:
        parsed = Data.model_validate_json(data)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ToegoError(f"{'.'.join(map(str, ('data', *fault['loc'])))}: {fault['msg']}") from error
    if (parsed.text is None) == (parsed.annotation is None):
        raise ToegoError("data needs either 'text' or 'annotation'")
    return [Part(text=parsed.text)] if parsed.annotation is None else parsed.annotation
