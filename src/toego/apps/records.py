"""Tokens as they appear in JSON and Parquet."""

from toego.morphology.token import Token


def records(tokens: list[Token]) -> list[dict[str, str | int]]:
    return [{"form": token.form, "tag": token.tag, "start": token.start, "end": token.end} for token in tokens]
