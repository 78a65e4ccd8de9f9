import io
import random
from itertools import combinations

from PIL import Image

from bot.chat import flow_layout, flow_picture
from engine.flow.sheet import Sheet
from engine.flow.values import Point

CLAIMS = ["Zoos are cruel.", r"It costs $5 or $\frac{1}{$ 🎉", "W" * 300, "Breeding has saved many rare species. " * 4]


def sheet_of(count, seed):
    chance, points = random.Random(seed), []
    for number in range(count):
        links = tuple(point.id for point in chance.sample(points, min(number, chance.randrange(3))))
        side, claim = chance.choice(["pro", "con"]), chance.choice(CLAIMS)
        points.append(Point(str(number), number, chance.choice(["Ann", "M" * 80]), side, claim, claim, links))
    return Sheet(points)


def test_every_point_and_link_is_shown_once_and_nothing_overlaps():
    for seed in range(5):
        sheet = sheet_of(40, seed)
        pages = flow_layout.pages(sheet)
        assert sorted(card.point.speech for page in pages for card in page.cards) == list(range(40))
        for number, page in enumerate(pages):
            assert 0 < page.height <= flow_layout.PAGE_HEIGHT
            for one, other in combinations(page.cards, 2):
                assert one.point.side != other.point.side or one.bottom < other.top
            noted = sum(card.footnote.count("F") + card.footnote.count("A") for card in page.cards)
            assert len(page.arrows) + noted == sum(len(sheet.answered_by(card.point)) for card in page.cards)
            alt = flow_picture.alt_text(sheet, number)
            assert len(alt) <= 1024 and all(f"{sheet.label(card.point)} (" in alt for card in page.cards)


def test_the_longest_round_of_two_speeches_fits_one_picture():
    sides = ["pro"] * 6 + ["con"] * 6
    points = [Point(str(n), n // 6, "Ann", side, CLAIMS[3], "", (str(n // 3),)) for n, side in enumerate(sides)]
    assert flow_picture.page_count(Sheet(points)) == 1


def test_no_line_is_wider_than_its_card():
    for claim in CLAIMS:
        lines = flow_layout.wrapped(claim, 400, 28, 8)
        assert max(map(flow_layout.font(28).getlength, lines)) <= 402
    assert flow_layout.wrapped("W" * 300, 400, 28, 2)[-1].endswith("…")


def test_odd_text_and_an_empty_flow_are_drawn():
    for sheet in (sheet_of(4, 1), Sheet([])):
        assert Image.open(io.BytesIO(flow_picture.draw("Ban $x^{$ " * 40, sheet))).width == flow_layout.WIDTH
