import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text.sentences import sentence_spans, sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Lee met Mrs. Ng in the U.S. on Jan. 6. |They agreed.",
        "It is legal in the U.S. |The U.K. Parliament disagrees.",
        "George W. Bush said so, e.g. in Roe v. Wade. |J. K. Rowling did not.",
        "Taxes, fees, etc. add up to $3.50, fines, etc. |Nobody pays.",
        "zoos are cruel. |ban them!! |why not? |idk",
        "It failed.|Nobody came, see example.com or https://a.org/b.Html for why.",
        'He asked "why?" and left... then came back... |It was late.',
        'She said "no." |I said no. |**That was that.** |Done',
        "Reasons:\n|1. It is cheap\n|2. It works\n\n|- and it is fair",
        "The committee found that the embargo had cost farmers\nmore than it had cost the regime. |So lift it.",
        "i think that zoos are honestly really cruel to all the animals\n|ban them",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert sentences(marked.replace("|", "")) == [sentence.strip() for sentence in marked.split("|")]


def test_a_run_on_sentence_is_cut_at_a_comma_or_else_at_the_limit():
    assert sentences("a b c, d e f g h i j", longest=4) == ["a b c,", "d e f g", "h i j"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text('aB1 .,?\n"…', max_size=40), st.sampled_from([None, 1, 3]))
def test_every_character_but_spaces_is_in_exactly_one_sentence(text, longest):
    pieces = [text[start:end] for start, end in sentence_spans(text, longest)]
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(piece and piece == piece.strip() for piece in pieces)
