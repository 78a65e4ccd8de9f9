from engine import formats
from engine.ballots import standings


def placed(*ballots):
    return [(each.place, each.team.number, each.points) for each in standings(formats.find("bp"), ballots)]


def test_teams_are_ranked_by_points_and_then_by_first_places():
    assert placed((1, 2, 3, 4), (3, 2, 4, 1)) == [(1, 3, 4), (2, 2, 4), (3, 1, 3), (4, 4, 1)]


def test_level_teams_share_a_place_and_a_ballot_may_name_only_its_winner():
    assert placed((2,), (4,)) == [(1, 2, 3), (1, 4, 3), (3, 1, 0), (3, 3, 0)]
