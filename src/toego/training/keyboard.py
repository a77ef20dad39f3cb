"""The 두벌식 keyboard: which jamo a slip of the finger turns into which."""

from toego.hangul.jamo import TWO_KEYS

_ROWS = ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ")
_SHIFTED = dict(zip("ㅃㅉㄸㄲㅆㅒㅖ", "ㅂㅈㄷㄱㅅㅐㅔ", strict=True))
_PLACES = {key: (row, column + row / 3) for row, keys in enumerate(_ROWS) for column, key in enumerate(keys)}


def slip_weight(meant: str, typed: str) -> float:
    """How readily one jamo is typed for another, where a neighbouring key is 1. An absent final is empty."""
    if meant == typed:
        return 0
    if _SHIFTED.get(meant) == typed:
        return 8
    if _SHIFTED.get(typed) == meant:
        return 0.5
    wanted, pressed = (TWO_KEYS.get(jamo, _SHIFTED.get(jamo, jamo)) for jamo in (meant, typed))
    if len(wanted) == len(pressed):
        wrong = [(a, b) for a, b in zip(wanted, pressed, strict=True) if a != b]
        return float(len(wrong) == 1 and _are_neighbours(*wrong[0]))
    if len(wanted) == len(pressed) + 1 and pressed in wanted:  # a key missed
        return 2
    return 0.15 if len(pressed) == len(wanted) + 1 and wanted in pressed else 0


def _are_neighbours(first: str, second: str) -> bool:
    (row, column), (other_row, other_column) = _PLACES[first], _PLACES[second]
    return abs(row - other_row) <= 1 and abs(column - other_column) <= 1.01
