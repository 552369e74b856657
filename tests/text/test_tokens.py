from functools import cache
from statistics import median

import pytest

from skill_router.library.roots import STARTER
from skill_router.text.tokens import estimate_tokens

pytestmark = pytest.mark.filterwarnings("ignore:open_binary is deprecated")


@cache
def yardstick():
    import bpe_openai  # it warns as it loads

    return bpe_openai.get_encoding("o200k_base")


def ratio(text):
    return estimate_tokens(text) / len(yardstick().encode_ordinary(text))


def ratios(folder):
    return [ratio(file.read_text(encoding="utf-8")) for file in folder.rglob("SKILL.md")]


def test_the_estimate_is_high_but_close_on_a_real_library(bench):
    found = ratios(bench / "library" / "skills")
    assert sum(value >= 1 for value in found) >= 0.99 * len(found)
    assert median(found) <= 1.25


def test_the_estimate_is_high_on_the_starter_skills():
    assert min(ratios(STARTER.path)) >= 1


@pytest.mark.parametrize(
    "text",
    [
        "先查看执行计划，再决定是否添加索引。",
        "請將這份報告翻譯成繁體中文，並檢查錯別字與標點符號。",
        "佢哋喺度傾緊偈，唔好嘈。",
        "このスキルはデータベースの遅いクエリを調べます。",
        "憂鬱な薔薇と檸檬の躊躇",
        "이 스킬은 느린 쿼리를 분석하고 인덱스를 제안합니다.",
        "ช่วยตรวจสอบคำสั่งนี้",
        "Проверь план запроса",
    ],
)
def test_the_estimate_is_high_in_other_scripts(text):
    assert ratio(text) >= 1
