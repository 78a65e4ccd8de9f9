from engine import library
from engine.rebut.questions import BY_FRAME, question_for


def test_every_general_frame_has_a_question():
    assert set(BY_FRAME) == set(library.framesets()["general"].ids)


def test_without_a_language_model_the_question_follows_the_reasons_frame(models):
    assert question_for(models, "It costs taxpayers too much money.", "It pays for itself.") == BY_FRAME["economy"]
