"""Correct text that holds a listed misspelling, or a misfit particle, by chance."""

import pytest

import toego


@pytest.mark.parametrize(
    "text",
    [
        "값이 함수로 넘겨집니다.",
        "근대국가 건설을 목표로 삼았다.",
        "느부갓네살 왕이 왔다.",
        "그것은 피였으니 모두 놀랐다.",
        "그의 시들은 잡지에 실렸다.",
        "귀족들은 샤를을 지지했다.",
        "석재은 위원장이 말했다.",
        "서로 아껴 주는 게 연애인 것 같다.",
        "안와르 총리가 길르앗을 찾았다.",
        "그 도구는 붓이다.",
        "내일은 날씨가 맑대.",
        "사과든 배든 상관없다.",
    ],
)
def test_is_left_alone(text):
    assert toego.check(text) == []
