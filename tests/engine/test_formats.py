import pytest

from engine import formats


@pytest.mark.parametrize(
    ("name", "minutes", "first_to_speak"),
    [
        ("British Parliamentary", [7] * 8, [1, 2, 1, 2, 3, 4, 3, 4]),
        ("WSDC", [8] * 6 + [4, 4], [1, 2, 1, 2, 1, 2, 2, 1]),
        ("public_forum", [4, 4, 3, 4, 4, 3, 3, 3, 3, 2, 2], [1, 2, 1, 1, 2, 1, 1, 2, 1, 1, 2]),
        ("ld", [6, 3, 7, 3, 4, 6, 3], [1, 2, 2, 1, 1, 2, 1]),
    ],
)
def test_a_format_has_its_real_order_and_times(name, minutes, first_to_speak):
    slots = formats.find(name).slots
    assert [(slot.minutes, slot.speakers[0][0]) for slot in slots] == list(zip(minutes, first_to_speak, strict=True))


def test_every_seat_speaks_and_every_speaker_has_a_seat():
    for each in formats.formats().values():
        seats = {(team.number, seat + 1) for team in each.teams for seat in range(team.seats or 0)}
        assert {speaker for slot in each.slots for speaker in slot.speakers} == seats
