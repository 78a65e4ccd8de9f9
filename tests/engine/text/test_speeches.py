import random
import textwrap

import pytest

from engine.text.speeches import MOST_SENTENCES, quoted_from, said_in

LONG = (
    "My opponent has given you no reason at all to believe that closing the zoos of Britain will make the elephants "
    "any healthier, or that Kenya has room for them."
)


def said(text):
    return [one.words for one in said_in(text)]


@pytest.mark.parametrize("width", [24, 60, 68, 72, 80])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_wrapped_sentence_is_one(width, newline):
    assert said(newline.join(textwrap.wrap(LONG, width))) == [LONG]


def test_headings_lists_and_chat_lines_stay_apart():
    assert said("Health\nCages are small.\n- zoos fail\n- they cost a lot.") == [
        "Health", "Cages are small.", "- zoos fail", "- they cost a lot.",
    ]  # fmt: skip
    assert len(said("zoos are cruel because the cages are tiny and animals go mad\nthey teach nothing")) == 2


@pytest.mark.parametrize(
    "aside",
    [
        "[applause]\n\n18:59:58\n\nThe CHAIR: Order. The member will withdraw that remark.",
        "MODERATOR:\nOne minute left.",
        "**Chair:** The member has one minute remaining, and I would ask her\nto use it well.",
        "(Laughter)\n\nThe Deputy Speaker (Ms Lee): Order.",
    ],
)
def test_the_chair_and_stage_directions_are_left_out(aside):
    first, second = said_in(f"Cages are small.\n\n{aside}\n\nZoos teach [laughter] nothing.")
    assert (first.words, second.words, second.turn) == ("Cages are small.", "Zoos teach nothing.", 1)


def test_a_speakers_own_colon_and_brackets_stay():
    text = "Chair, consider this: cages are small (and dirty). Speaker 1: zoos fail at 10:30 every day."
    assert " ".join(said(text)) == text


def test_sentences_are_in_order_and_few_however_the_text_is_mangled():
    chance = random.Random(3)
    noise = ["\r\n", "\n\n", " 🙂 ", ". ", "[", "]", "İß", "\n> ", " `x` ", "\u200b", "\nChair: ", " ", " "]
    for size in (5, 50, 3000):
        text = "".join(chance.choice(LONG.split()) + chance.choice(noise) for _ in range(size))
        found, end = said_in(text), 0
        assert 0 < len(found) <= MOST_SENTENCES
        for one in found:
            assert end <= one.start and quoted_from(text, [one]).strip()
            end = one.end
