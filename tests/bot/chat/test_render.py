import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import render

MARKUP = st.text(" \nab1.*_~|`[]()<>#@-+\\:", max_size=60)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[a](https://x.org) [b](https://y.org)", r"\[a\](<https://x.org>) \[b\](<https://y.org>)"),
        (" # big\n > quote\n1. one\n- two", " \\# big\n \\> quote\n1\\. one\n\\- two"),
        ("<@1> <#2> <t:3> @here", r"\<\@1\> \<\#2\> \<t:3\> \@here"),
        ("see https://x.org/a_b_c.", "see <https://x.org/a_b_c>."),
        ("well-known, 1.5 <:yes:12>", "well-known, 1.5 <:yes:12>"),
    ],
)
def test_escape(text, shown):
    assert render.escape(text) == shown


@given(MARKUP, st.integers(0, 60), st.integers(0, 60))
@settings(deadline=None)
def test_marking_keeps_the_text_and_lets_no_other_markup_through(text, start, size):
    assert render.unescape(render.escape(text)) == text
    shown = render.marked(text, [(start, start + size, "costs")])
    assert render.unescape(shown) == text
    bare = re.sub(r"\\.|<a?:\w+:\d+>", "", shown).replace("**", "", 2).replace("`costs`", "")
    assert not set(bare) & set("*_~|`[]<>#@\\")


@given(st.integers(0, 9000), st.lists(st.integers(0, 3000), max_size=40), st.sampled_from(["*", "word ", "a\n"]))
@settings(deadline=None, max_examples=40)
def test_a_card_keeps_to_discords_limits_and_loses_nothing(size, sizes, filler):
    body, *values = ((filler * length)[:length] + "¶" for length in (size, *sizes))
    reply = render.card("Title", render.escape(body), [("Name", render.escape(value)) for value in values], footer="f")
    assert sum(map(len, reply.embeds)) <= 6000
    for embed in reply.embeds:
        assert len(embed.description or "") <= 4096 and len(embed.fields) <= 25
        assert all(0 < len(field.value) <= 1024 for field in embed.fields)
    whole = reply.uploads[0].data.decode() if reply.uploads else str([embed.to_dict() for embed in reply.embeds])
    assert whole.count("¶") == 1 + len(values)
