"""Splicing, on texts whose parts are given, so that no model decides where the cuts fall."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import library
from engine.argument.claims import REASONS, Part
from engine.argument.parts import Outline
from engine.offline.reframe import references
from engine.offline.reframe.editor import written
from engine.offline.reframe.layout import lay_out
from engine.offline.reframe.splice import splice
from engine.offline.reframe.voice import Voice
from engine.text.markup import asides
from engine.text.sentences import SENTENCE_END
from engine.values import PARTS
from scripts.training.chat import chat_lines, unmark


def outline_of(text, marks):
    parts = sorted(
        (Part(mark.start, mark.end, mark.kind) for mark in marks if mark.kind in PARTS), key=lambda p: p.start
    )
    return Outline(text, tuple(parts), next((text[m.start : m.end] for m in marks if m.kind == "subject"), ""))


def rewritten(outline, cut_at, reasons, topic=None):
    voice, layout = Voice(outline.text, outline.subject, topic), lay_out(outline)
    cut = [chunk for chunk in layout.chunks if any(chunk.start <= at < chunk.end for at in cut_at)]
    splice(layout, cut, [voice.clause(reason) for reason in reasons], random.Random(0))
    references.mend(layout, voice)
    return written(layout, outline.text)


def rewrite(marked, *reasons):
    """Cuts the reasons marked `old`."""
    text, marks = unmark(marked)
    old = [mark.start for mark in marks if mark.frame == "old"]
    return rewritten(outline_of(text, marks), old, reasons, library.topics()["marijuana"])[0]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<{Weed} should be legal> because [old: adults can choose].", "Weed should be legal because it raises taxes."),
        ("<legalise {pot}> bc [old: its my body] lol", "legalise pot bc it raises taxes lol"),
        ("[old: Adults can choose], so <legalise {weed}>!", "Weed raises taxes, so legalise weed!"),
        ("[old: Whose body is it]? <Legalise {weed}>.", "Weed raises taxes. Legalise weed."),
        ("<Legalise {weed}> because of [old= freedom].", "Legalise weed because it raises taxes."),
        ("{Weed} [old+ is harmless] and <should be legal>.", "Weed should be legal because it raises taxes."),
        ("<Legalise {weed}>.", "Legalise weed because it raises taxes."),
        (
            "((It smells)), but [old: adults can choose]. <Legalise {weed}>.",
            "It smells, but weed raises taxes. Legalise weed.",
        ),
        (
            "<Legalise {weed}> because [keep: adults can choose].",
            "Legalise weed because adults can choose, and weed raises taxes.",
        ),
    ],
)
def test_a_new_reason_takes_the_old_ones_place(marked, expected):
    assert rewrite(marked, "Marijuana raises taxes") == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<Ban {weed}> because [old: it stinks] and [keep: it harms teens].", "Ban weed because it harms teens."),
        ("<Ban {weed}> because [keep: it harms teens] and [old: it stinks].", "Ban weed because it harms teens."),
        ("{Weed} [old+ stinks] and [keep+ harms teens].", "Weed harms teens."),
        ("[old: {Weed} stinks]. Also, [keep: it harms teens too].", "Weed harms teens."),
        (
            "<Ban it>: [keep: teens suffer], [keep: lungs suffer] and [old: it stinks].",
            "Ban it: teens suffer and lungs suffer.",
        ),
    ],
)
def test_removing_a_reason_mends_the_joints(marked, expected):
    assert rewrite(marked) == expected


def test_a_pronoun_gets_back_the_noun_that_was_cut():
    assert rewrite("[old: {Weed} is harmless], so <legalise it>.", "The ban funds gangs") == (
        "The ban funds gangs, so legalise weed."
    )


def test_a_pronoun_is_not_given_half_of_a_compound_noun():
    outline = outline_of(*unmark("[old: {taxi} drivers are safer in the open], so <legalise it>"))
    assert rewritten(outline, [0], ["Adults should be free"])[0] == "adults should be free, so legalise it"


def test_a_reason_that_opens_with_a_pronoun_goes_after_the_claim():
    assert rewrite("[old: Adults can choose], so <legalise {weed}>.", "it raises taxes") == (
        "Legalise weed because it raises taxes."
    )


def test_a_compound_noun_does_not_become_a_pronoun():
    assert rewrite("<Legalise {weed}> because [old: adults can choose].", "Marijuana arrests tear families apart") == (
        "Legalise weed because weed arrests tear families apart."
    )


def test_the_members_spelling_is_followed():
    assert rewrite("<Don't legalize {it}>, [old: it stinks].", "Legalisation hurts neighbourhoods") == (
        "Don't legalize it, legalization hurts neighborhoods."
    )


# An outline's parts never cross the end of a sentence, though a few marked ones do.
LINES = [
    line for line in chat_lines() if line.marked(*REASONS) and not any(map(SENTENCE_END.search, line.marked(*PARTS)))
]
ASIDES = ["<@123> ", "> you said <#5>\n", "😀 ", "https://example.org/a_b?c=1 ", "<extra_id_0> ", "@everyone "]


def test_a_layout_with_nothing_changed_is_the_same_words():
    for line in LINES:
        text, _ = written(lay_out(outline_of(line.text, line.marks)), line.text)
        assert text.lower().split() == line.text.lower().split()


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(LINES), st.sampled_from(ASIDES), st.integers(0, 2))
def test_asides_survive_and_changes_point_at_the_new_words(line, aside, which):
    shifted = [type(mark)(mark.start + len(aside), mark.end + len(aside), mark.kind, mark.frame) for mark in line.marks]
    outline = outline_of(aside + line.text, shifted)
    reasons = [part for part in outline.parts if part.kind in REASONS]
    text, changes = rewritten(outline, [reasons[which % len(reasons)].start], ["quokkas would thrive"])
    assert text.startswith(aside)
    assert all(kept in text for kept in asides(outline.text))
    assert [text[start:end].lower() for start, end in changes] == ["quokkas would thrive"]
