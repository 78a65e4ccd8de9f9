from engine import library
from engine.rebut.questions import BY_FRAME, question_for


def test_every_general_frame_has_a_question():
    assert set(BY_FRAME) == set(library.framesets()["general"].ids)


def test_the_form_of_a_point_outranks_its_frame():
    assert question_for("It costs too much.", "economy") == BY_FRAME["economy"]
    assert "next step" in question_for("It's a slippery slope to higher taxes.", "economy")
