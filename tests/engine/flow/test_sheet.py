from dataclasses import replace

from engine.flow.argdown import argdown
from engine.flow.feedback import feedback
from engine.flow.sheet import Sheet
from engine.flow.values import Point
from engine.importers.maps import argdown as maps


def point(key, speaker, claim, **more):
    side = "pro" if speaker == "Ann" else "con"
    return Point(key, int(key[0]), speaker, side, claim, f"Well, {claim}", **more)


POINTS = [
    point("1.1", "Ann", "Cages are cramped."),
    point("1.2", "Ann", "Tickets are dear."),
    point("1.3", "Ann", "Zoos are wrong."),
    point("2.1", "Bo", "Enclosures cover acres.", answers=("1.1",)),
    point("2.2", "Bo", "I grant the price.", concedes=("1.2",)),
    point("2.3", "Bo", "Zoos save [rare] species."),
    point("3.1", "Ann", "Elephants roam for miles.", answers=("2.1",)),
]
SHEET = Sheet(POINTS)


def test_states_and_labels():
    assert [(SHEET.label(each), SHEET.state(each)) for each in POINTS] == [
        ("F1", "answered"), ("F2", "conceded"), ("F3", "open"),
        ("A1", "answered"), ("A2", "conceded"), ("A3", "open"), ("F4", "open"),
    ]  # fmt: skip


def test_links_to_erased_later_or_friendly_points_do_not_count():
    sheet = Sheet([replace(POINTS[0], answers=("2.3",)), replace(POINTS[1], answers=("1.1", "9.9")), POINTS[5]])
    assert {sheet.state(each) for each in sheet.points} == {"open"}
    assert sheet.clashes() == []


def test_clashes_are_the_longest_exchanges_and_share_no_point():
    more = [point("4.1", "Bo", "No.", answers=("1.1",)), point("4.2", "Bo", "Not so.", answers=("1.3",))]
    clashes = Sheet(POINTS + more).clashes()
    assert [[each.id for each in clash.points] for clash in clashes] == [["1.1", "2.1", "3.1"], ["1.3", "4.2"]]


def test_feedback_quotes_the_speakers():
    assert feedback(SHEET, "Ann").lines() == [
        'You left Bo\'s point open: "Well, Zoos save [rare] species."',
        'The other side conceded your point: "Well, Tickets are dear."',
        'Your point still stands, unanswered: "Well, Zoos are wrong."',
        'Your point stands, as the other side has not spoken since: "Well, Elephants roam for miles."',
    ]


def test_nobody_is_blamed_for_a_point_made_after_they_last_spoke():
    told = feedback(SHEET, "Bo")
    assert (told.left_open, told.waiting, told.answered) == ((POINTS[2],), (POINTS[6],), (POINTS[3],))


def test_argdown_reads_back_with_its_links_and_quotations():
    claims = {claim.text: claim for claim in maps.read(argdown("We should ban zoos", SHEET)).claims}
    assert claims["Elephants roam for miles."].answers == (claims["Enclosures cover acres."].id,)
    assert claims["Zoos save [rare] species."].quote == "Well, Zoos save [rare] species."
    assert claims["Tickets are dear."].citation == "Ann, F2, conceded"
