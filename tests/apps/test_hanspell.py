from toego.hanspell.constants import CheckResult

from toego.hanspell import spell_checker


def test_the_result_has_py_hanspells_shape():
    result = spell_checker.check("일이 잘 됬다.\n나도 할수 있다.")
    assert (result.result, result.errors, result.only_checked()) == (True, 2, "일이 잘 됐다.\n나도 할 수 있다.")
    assert list(result.as_dict()) == ["result", "original", "checked", "errors", "words", "time"]
    assert list(result.words) == result.checked.split()
    assert {word: code for word, code in result.words.items() if code != CheckResult.PASSED} == {
        "됐다.": CheckResult.WRONG_SPELLING,
        "할": CheckResult.WRONG_SPACING,
        "수": CheckResult.WRONG_SPACING,
    }


def test_a_list_gives_a_list():
    assert [result.checked for result in spell_checker.check(["일이 잘 됬다.", ""])] == ["일이 잘 됐다.", ""]


def test_there_is_no_length_limit():
    result = spell_checker.check("하늘이 맑다. " * 500 + "나도 할수 있다.")
    assert (result.result, result.errors) == (True, 1)
    assert result.checked.endswith("할 수 있다.")
