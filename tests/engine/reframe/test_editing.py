"""Reframing by edits to numbered sentences, with a language model that says what each test needs."""

import random

import pytest

from engine import library, progress
from engine.argument.side import Verdict
from engine.editing.sentences import Edits, Manuscript
from engine.errors import NoRewrite, SideUnclear
from engine.models.language.interface import WriterDown
from engine.reframe.reframer import Options, reframe
from engine.reframe.writing import CALLS
from engine.values import Frame, FrameSet, Motion, Pool, Topic, Unit
from tests.scripted import script

GENERAL = library.framesets()["general"]
FERRY = Motion("The island ferry should be kept")
STORY = "My dad took the ferry to work for 19 years. When my mom got sick, I crossed on it every night to see her."
COST = "A bridge would cost taxpayers far more money than the ferry does."
CLAIM = "We need to keep the ferry."
COMMENT = f"{STORY} {COST} {CLAIM}"
FAIR = "The poorest islanders deserve a fair and equal way across."
START = "Argument:"
POINT = f"{START} {FAIR}"
CLUBS = "The ferry treats rich and poor alike, and a toll bridge would be unfair."


def run(models, text=COMMENT, frameset=GENERAL, pool=None, **options):
    return reframe(models, text, FERRY, frameset, pool, Options(side="pro", **options))


def best(models, *arguments, **options):
    return run(models, *arguments, **options).rewrites[0].draft


@pytest.fixture
def pool(models):
    unit = Unit("1", "ferry", "pro", "point", CLUBS, "fairness", source="club", guild_id=1)
    return Pool(Topic("ferry", FERRY.text), (unit,), models.encoder.embed([CLUBS]))


def test_an_added_reason_goes_at_the_end_and_every_word_stays(models, monkeypatch):
    writer, shown = script(monkeypatch, models, POINT), []
    with progress.shown_to(shown.append):
        draft = best(models, add=("fairness",))
    assert draft.text == shown[-1] == f"{COMMENT} {FAIR}"
    assert [draft.text[start:end] for start, end in draft.changes] == [FAIR]
    assert (draft.origin, draft.method, draft.rejected, len(writer.prompts)) == ("model", "sentence", (), 1)
    assert {"Facts", "Frame", "Side"} <= {check.name for check in draft.checks}


def test_a_swap_keeps_the_story_and_any_emoji(models, monkeypatch):
    script(monkeypatch, models, POINT)
    found = run(models, f"<@12> {STORY} {COST[:-1]} 💸. {CLAIM}", add=("fairness",), remove=("economy",))
    assert found.rewrites[0].draft.text == f"<@12> {STORY} 💸 {CLAIM} {FAIR}"
    assert found.rewrites[0].why == "Argues from fairness instead of economy."


def test_a_sentence_that_the_rest_leans_on_stays_and_a_note_says_so(models, monkeypatch):
    text = f"{STORY} {COST} That would anger everyone here. {CLAIM}"
    script(monkeypatch, models, POINT)
    found = run(models, text, add=("fairness",), remove=("economy",))
    assert (found.rewrites[0].draft.text, found.rewrites[0].why) == (f"{text} {FAIR}", "Adds a reason about fairness.")
    assert "still touches on economy" in found.notes[0]


def test_a_first_sentence_in_the_old_frame_gives_way_to_the_new_one(models, monkeypatch):
    script(monkeypatch, models, POINT)
    rest = f"{STORY} Half of the people on the island have a tale like mine, and will gladly tell you it. {CLAIM}"
    assert best(models, f"{COST} {rest}", add=("fairness",), remove=("economy",)).text == f"{FAIR} {rest}"


def test_a_swap_in_one_sentence_goes_on_from_the_members_own_claim(models, monkeypatch):
    swapped = "We should keep the ferry because the poorest islanders deserve a fair and equal way across."
    writer = script(monkeypatch, models, f"{START} {swapped}")
    text = "We should keep the ferry because a bridge would cost taxpayers far more money."
    assert best(models, text, add=("fairness",), remove=("economy",)).text == swapped
    assert writer.prompts[0].opening.endswith("about fairness: We should keep the ferry because")


def test_a_short_reason_with_no_claim_to_go_on_from_is_replaced_whole(models, monkeypatch):
    swapped = f"{FERRY.text}, because {FAIR[0].lower()}{FAIR[1:]}"
    script(monkeypatch, models, f"{START} {swapped}")
    assert best(models, f"Yes, because {COST.lower()}", add=("fairness",), remove=("economy",)).text == swapped


def test_a_run_on_never_loses_its_start_and_keeps_its_tail(models, monkeypatch):
    script(monkeypatch, models, POINT)
    run_on = (
        " and ".join(["a bridge would cost taxpayers far more money"] * 8) + " than anybody here had ever dreamt of."
    )
    text = f"{STORY} {STORY} {CLAIM} {STORY} {run_on.capitalize()}"
    said = best(models, text, add=("fairness",), remove=("economy",)).text
    assert ("dreamt of" in said) <= ("A bridge would cost" in said)
    assert Manuscript(run_on).runs_on(1) and not Manuscript(COMMENT).runs_on(1)


def test_a_side_in_doubt_is_never_put_in_the_members_mouth(models, monkeypatch, pool):
    monkeypatch.setattr("engine.argument.reader.side_of", lambda *_: Verdict("con", False, "The ferry must stay"))
    writer = script(monkeypatch, models, lambda prompt: f"{prompt.opening} {REASON}.")
    found = reframe(models, COMMENT, FERRY, GENERAL, pool, Options(add=("fairness",)))
    assert found.rewrites[0].draft.text == f"{COMMENT} This matters because {REASON}."
    assert writer.prompts[0].opening == "Argument about fairness: The ferry must stay. This matters because"
    assert "The ferry must stay" in found.notes[0] and not found.rewrites[0].draft.source_units


def test_a_side_in_doubt_is_asked_for_if_there_is_no_view_to_back(models, monkeypatch):
    monkeypatch.setattr("engine.argument.reader.side_of", lambda *_: Verdict("con", sure=False))
    with pytest.raises(SideUnclear):
        reframe(models, COMMENT, FERRY, GENERAL, None, Options(add=("fairness",)))


REASON = "the poorest islanders deserve a fair and equal way across the water"
TRAILING = "ultimately fostering a sense of harmony that could potentially benefit society as a whole"


@pytest.mark.parametrize(
    ("text", "written", "added"),
    [
        (STORY, f"{REASON}.", f"{FERRY.text}, because {REASON}."),
        (STORY, f"{REASON}, {TRAILING}. It is nice.", f"{FERRY.text}, because {REASON}."),
        (
            STORY,
            f"{REASON}, fair fares, and fair hours.",
            f"{FERRY.text}, because {REASON}, fair fares, and fair hours.",
        ),
        (f"{STORY} Keep the island ferry!", f"{REASON}.", f"Besides, {REASON}."),
    ],
)
def test_a_reason_goes_on_from_the_position_which_is_not_said_twice_running(models, monkeypatch, text, written, added):
    script(monkeypatch, models, lambda prompt: f"{prompt.opening} {written}")
    assert best(models, text, add=("fairness",)).text == f"{text} {added}"


def test_a_frame_whose_name_makes_no_label_is_still_written(models, monkeypatch):
    frameset = FrameSet("ours", (*GENERAL.frames, Frame("vision-2050", "Equal treatment of the poor")))
    script(monkeypatch, models, *[lambda prompt: f"{prompt.opening} {REASON}.", "It does: Yes"] * 2)
    assert REASON in best(models, frameset=frameset, add=("vision-2050",)).text


def test_a_new_sentence_never_follows_a_comma():
    assert Manuscript("Boats give jobs,").edited(Edits(added=("They float.",))).text == "Boats give jobs. They float."


@pytest.mark.parametrize(
    ("bad", "check"),
    [
        ("Norway found that fairer to its poorest people.", "Facts"),
        ("The seals enjoy watching the boat go past.", "Frame"),
        ("The ferry is unfair to poor people and should be scrapped.", "Side"),
        (COST, "Novelty"),
    ],
)
def test_a_failed_line_is_never_shown_and_is_asked_for_again(models, monkeypatch, bad, check):
    script(monkeypatch, models, f"{START} {bad}", POINT)
    shown = []
    with progress.shown_to(shown.append):
        draft = best(models, add=("fairness",))
    assert shown == [draft.text] == [f"{COMMENT} {FAIR}"]
    assert [rejected.name for rejected in draft.rejected] == [check]


def test_a_request_has_one_budget_and_its_failure_names_frames_to_try(models, monkeypatch):
    writer = script(monkeypatch, models, *[f"{START} Norway has 40 fine ferries."] * 20)
    with pytest.raises(NoRewrite) as failure:
        run(models)
    assert len(writer.prompts) == CALLS and len(failure.value.frames) == 3


def test_an_offer_that_a_check_doubts_comes_last(models, monkeypatch):
    monkeypatch.setattr("engine.reframe.frame_choice.promising", lambda *_: ["law", "fairness"])
    script(monkeypatch, models, *[f"{START} The seals enjoy watching the boat go past."] * 3, POINT)
    assert [rewrite.chosen_frame for rewrite in run(models).rewrites] == ["fairness", "law"]


def test_a_long_text_is_seen_and_kept_whole(models, monkeypatch):
    writer = script(monkeypatch, models, POINT)
    text = "\n\n".join([STORY, *(f"Crossing {number} was full of people going to work." for number in range(40))])
    assert best(models, text, add=("fairness",)).text == f"{text} {FAIR}"
    assert "Crossing 19 was" in writer.prompts[0].messages[-1]["content"]


def test_for_an_audience_the_insult_goes_and_the_reason_is_asked_from_their_values(models, monkeypatch):
    edits = POINT, "Rudest words: leeches"
    writer = script(monkeypatch, models, "They value: equal treatment", *edits, "Kind: insult")
    found = run(models, "bridge fans are just leeches?? my fare went up 400 quid", audience="trade unionists")
    [rewrite] = found.rewrites
    assert rewrite.draft.text == f"my fare went up 400 quid. {FAIR.lower()}"
    assert rewrite.draft.removed == ("bridge fans are just leeches??",) and "equal treatment" in rewrite.why
    assert found.audience_frames == ["fairness"]
    assert "equal treatment, which matters to trade unionists" in writer.prompts[1].messages[-1]["content"]
    assert writer.prompts[1].opening.endswith(f"{FERRY.text}, because")


def test_an_insult_beside_a_fact_is_put_politely(models, monkeypatch):
    edits, polite = (POINT, "Rudest words: leeches"), "The owners put my fare up 400 quid."
    script(monkeypatch, models, "They value: equal treatment", *edits, f"Kind: insult\nPolitely: {polite}")
    text = f"Those leeches put my fare up 400 quid. {CLAIM}"
    assert best(models, text, audience="unions").text == f"{polite} {CLAIM} {FAIR}"


def test_words_that_are_fair_comment_stay(models, monkeypatch):
    script(monkeypatch, models, "They value: equal treatment", POINT, "Rudest words: sick", "Kind: fair comment")
    assert best(models, audience="unions").text == f"{COMMENT} {FAIR}"


def test_one_polite_line_is_kept_for_an_audience(models, monkeypatch):
    script(monkeypatch, models, "They value: equal treatment", POINT, "Rudest words: none")
    text = "keep the ferry because it has run for 19 years"
    assert best(models, text, audience="unions").text == f"{text}. {FAIR.lower()}"


def test_without_a_language_model_an_audience_must_say_what_it_cares_about(models, pool):
    assert run(models, pool=pool, audience="people who care about equal treatment").audience_frames == ["fairness"]


def test_a_moderators_frame_is_written_from_its_examples(models, monkeypatch):
    examples = ("Visitors fill the hotels every summer.", "Tourists come for the beaches.", "Tourists book hotels.")
    frameset = FrameSet("ours", (*GENERAL.frames, Frame("tourism", "Holidays", examples)))
    writer = script(monkeypatch, models, f"{START} The ferry brings the tourists who fill our hotels.")
    assert "tourism" in run(models, frameset=frameset, add=("tourism",)).rewrites[0].frames_after
    assert examples[0] in writer.prompts[0].messages[-1]["content"]


@pytest.mark.parametrize(("said", "origin"), [(CLUBS, "pool"), (FAIR, "model")])
def test_a_unit_is_material_and_is_credited_lifted_or_not(models, monkeypatch, pool, said, origin):
    writer = script(monkeypatch, models, f"{START} {said}")
    draft = best(models, pool=pool, add=("fairness",))
    assert (draft.origin, draft.source_units) == (origin, pool.units)
    assert f"An argument that may help: {CLUBS}" in writer.prompts[0].messages[-1]["content"]


def test_a_failed_language_model_falls_back_on_the_pool(models, monkeypatch, pool):
    script(monkeypatch, models, WriterDown("It is down."))
    found = run(models, pool=pool, add=("fairness",), remove=("economy",))
    assert (found.notes[-1], found.rewrites[0].draft.text) == ("It is down.", f"{STORY} {CLUBS} {CLAIM}")


def test_edits_keep_every_other_sentence_and_every_aside():
    chance = random.Random(5)
    pieces = ["Boats float.", "no stop here\n", "See https://a.example/x now!", "<@12> agrees 🙂.", "Why not?\n\n"]
    for _ in range(200):
        manuscript = Manuscript("> quoted line\n" + " ".join(chance.choices(pieces, k=5)))
        cut, reworded = chance.sample(list(manuscript.said), 2)
        edited = manuscript.edited(Edits((cut,), {reworded: "Other words."}, ("New point.",)))
        kept = [said for number, said in manuscript.said.items() if number not in (cut, reworded)]
        assert sorted(edited.text[start:end].lower() for start, end in edited.changes) == ["new point.", "other words."]
        assert manuscript.keeps_markup(edited.text)
        assert all(said in " ".join(Manuscript(edited.text).said.values()) for said in kept)


def test_the_default_model_takes_out_a_name_that_the_audience_is_called(writing_models):
    if not writing_models.has_judge:
        pytest.skip("the judge is not at hand")
    text = "ferry owners are just leeches, my fare went up 400 quid this year. we need to keep the ferry public"
    said = best(writing_models, text, audience="ferry owners").text
    assert "leech" not in said and "400 quid" in said
