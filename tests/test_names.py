"""Names that cannot be seen, and names that would be taken for one another."""

import subprocess
import sys

import pytest

from fairtable.names import is_blank, name_key

BLANK = ["", " \t", "\u3164", "\u2800", "\ufe0f", "\uffa0", "\u115f\u1160", "\u034f", "\u0301", "\u200d"]
BLANK += ["\u2800 \u3164\u00a0\ufe0f", "\U000e0100", "\U0001d159", "\u17b4", "\u200b" * 99]

DOUBLES = [
    [
        "Bob",
        "bob",
        "BOB",
        " Bob ",
        "B\u200dob",
        "Ｂｏｂ",
        "\u0412ob",
        "B\u03bfb",
        "𝐁𝐨𝐛",
        "Bob\u3164",
        "Bob\u2800",
    ],
    ["Ian", "IAN", "\u0406an", "\u0399an"],
    ["Bill", "BiII", "BILL", "B\u0456ll"],
    ["Dave", "Da\u03bde"],
    ["Pepe", "\u0420\u0435\u0440\u0435"],
    ["Zoë", "Zoe\u0308", "ZOË", "Zo\u0451"],
    ["Mary Ann", "mary\u00a0ann", "Mary\u2800Ann"],
    ["Strauß", "STRAUSS"],
    ["Вера", "вера", "ВЕРА"],
    ["Νίκος", "νίκος", "ΝΊΚΟΣ"],
    ["علي", "علی"],
    ["علی\u200cرضا", "علیرضا"],
    ["ケン", "ｹﾝ"],
    ["❤", "❤\ufe0f"],
]

DIFFERENT = """
    Ann Anne Anna Amie Arnie Ema Erna Ian Lan Ali All Lia Ila Sam Sam2 Sam3 Boba Hana J.J. 007 ?
    Jose José Rene René Renée Zoe Zoë Soren Søren Sören Łukasz Lukasz Ayşe Ayse Hà Hạ Hải Hai Işıl Isil
    Анна Аня Яна Инна Нина Вова Нана Вера Юля Юра Оля Коля Толя Андрей Андрій Маша Миша Саша Даша
    Άννα Νίκος Νίκη Μαρία Μάριος Ελένη Ηλίας Γιάννης
    محمد محمود أحمد حمد حسن حسين علي عمر عمرو سارة هالة نور بدر
    پریسا پارسا مهسا مهتاب ژاله لاله شیرین
    דן רן דנה רינה राम रमा रीमा
    王伟 王芳 李娜 李伟 太郎 次郎 はな ばな ハナ さくら 민수 민서 민준 지민
    🐱 🐶 👍 👍🏽 👩\u200d🚀 👨\u200d🚀 🇫🇷 🇮🇹 ❤\ufe0f
""".split()  # noqa: SIM905


@pytest.mark.parametrize("name", BLANK, ids=ascii)
def test_a_name_that_shows_nothing_is_blank(name):
    assert is_blank(name)


@pytest.mark.parametrize("names", DOUBLES, ids=lambda names: ascii(names[0]))
def test_names_that_look_alike_share_a_key(names):
    assert {name: name_key(name) for name in names} == dict.fromkeys(names, name_key(names[0]))


def test_ordinary_names_are_seen_and_stay_apart():
    assert [name for name in DIFFERENT if is_blank(name)] == []
    assert list({name_key(name): name for name in DIFFERENT}.values()) == DIFFERENT


def test_a_name_in_ascii_loads_no_tables():
    script = (
        "import sys; from fairtable.names import *; is_blank('Bob'); name_key('Bob');"
        "print({'regex', 'confusable_homoglyphs'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
