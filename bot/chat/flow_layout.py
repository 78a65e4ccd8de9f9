"""Where each claim and arrow of a flow's picture goes. Sizes are in pixels, and a phone shows about 0.4 of each."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from PIL import ImageFont

from bot.chat import glyphs
from engine.flow.sheet import Sheet
from engine.flow.values import Point
from engine.text.normalise import tidy
from engine.values import Side

WIDTH, MARGIN, CARD, PADDING = 1000, 20, 440, 16
LEFT: dict[Side, int] = {"pro": MARGIN, "con": WIDTH - MARGIN - CARD}
TEXT, SMALL, LINE, HEAD = 28, 24, 35, 46
GAP, STEP, BETWEEN_EXCHANGES = 14, 36, 40
PAGE_HEIGHT = 1650
MOST_LINES = 8
ALWAYS_ONE_PAGE = 12  # points, which is the most that two speeches have


@dataclass(frozen=True)
class Card:
    point: Point
    top: int
    lines: list[str]
    footnote: str  # the links that no arrow shows

    @property
    def height(self) -> int:
        return HEAD + (len(self.lines) + bool(self.footnote)) * LINE + 12

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def inner_edge(self) -> int:
        return LEFT["pro"] + CARD if self.point.side == "pro" else LEFT["con"]


@dataclass(frozen=True)
class Arrow:
    start: tuple[int, int]
    end: tuple[int, int]
    concedes: bool


@dataclass
class Page:
    cards: list[Card] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    rules: list[int] = field(default_factory=list)  # the lines between exchanges

    @property
    def height(self) -> int:
        return max((card.bottom for card in self.cards), default=0)


def pages(sheet: Sheet) -> list[Page]:
    """Each exchange is kept together, and on one page if it fits. Points that met nothing come last."""
    made = [Page()]
    height = math.inf if len(sheet.points) <= ALWAYS_ONE_PAGE else PAGE_HEIGHT
    for exchange in _exchanges(sheet):
        trial = Page()
        for point in exchange:
            _place(sheet, trial, point, 0)
        page, floor = made[-1], made[-1].height + BETWEEN_EXCHANGES
        if not page.cards:
            floor = 0
        elif floor + trial.height > height and (trial.height <= height or floor > height / 2):
            made.append(page := Page())
            floor = 0
        else:
            page.rules.append(floor - BETWEEN_EXCHANGES // 2)
        for point in exchange:
            if _card(sheet, page, point, floor).bottom > height:
                made.append(page := Page())
                floor = 0
            _place(sheet, page, point, floor)
    return made


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(glyphs.font_file(bold), size)


def wrapped(text: str, width: int, size: int, most: int, bold: bool = False) -> list[str]:
    """At most so many lines, by the letters' real widths. A word that is wider than a line is broken."""
    measure = font(size, bold).getlength
    lines: list[str] = []
    rest = glyphs.legible(tidy(text))
    while rest and len(lines) < most:
        is_last = len(lines) == most - 1
        room = width - measure("…") * (is_last and measure(rest[:width]) > width)
        fits = _fitting(rest, room, size, bold)
        space = rest.rfind(" ", 0, fits + 1)
        end = space if fits < len(rest) and space > 0 and not is_last else fits
        line, rest = rest[:end].rstrip(), rest[end:].lstrip()
        lines.append(line + "…" * (is_last and bool(rest)))
    return lines


def _fitting(text: str, room: float, size: int, bold: bool) -> int:
    """How many of the first characters fit, and at least one."""
    used = 0.0
    for count, character in enumerate(text):
        used += _advance(character, size, bold)
        if used > room:
            return max(count, 1)
    return len(text)


@cache
def _advance(character: str, size: int, bold: bool) -> float:
    return font(size, bold).getlength(character)


def _targets(sheet: Sheet, point: Point) -> list[Point]:
    return sheet.answered_by(point) + sheet.conceded_by(point)


def _exchanges(sheet: Sheet) -> list[list[Point]]:
    """Each first point with all that followed from it, every answer straight after its main target."""
    replies: dict[str, list[Point]] = defaultdict(list)
    firsts: list[Point] = []
    for point in sheet.points:
        targets = _targets(sheet, point)
        (replies[targets[0].id] if targets else firsts).append(point)

    def exchange(first: Point) -> Iterator[Point]:
        waiting = [first]
        while waiting:
            yield (point := waiting.pop())
            waiting += reversed(replies[point.id])

    alone = [point for point in firsts if not replies[point.id]]
    return [list(exchange(first)) for first in firsts if replies[first.id]] + [alone] * bool(alone)


def _main_target(sheet: Sheet, page: Page, point: Point) -> Card | None:
    return next((card for card in page.cards if card.point in _targets(sheet, point)[:1]), None)


def _card(sheet: Sheet, page: Page, point: Point, floor: int) -> Card:
    target = _main_target(sheet, page, point)
    above = [card.bottom + GAP for card in page.cards if card.point.side == point.side]
    top = max(floor, *above, target.top + STEP if target else 0)
    notes = [
        f"{verb} {', '.join(labels)}"
        for verb, others in (("answers", sheet.answered_by(point)), ("concedes", sheet.conceded_by(point)))
        if (labels := [sheet.label(other) for other in others if not target or other != target.point])
    ]
    footnote = wrapped(f"{'also ' * bool(target)}{'; '.join(notes)}", CARD - 2 * PADDING, SMALL, 1)[0] if notes else ""
    return Card(point, top, wrapped(point.claim, CARD - 2 * PADDING, TEXT, MOST_LINES), footnote)


def _place(sheet: Sheet, page: Page, point: Point, floor: int) -> None:
    card = _card(sheet, page, point, floor)
    if target := _main_target(sheet, page, point):
        arrives = card.top + 26
        leaves = min(max(arrives - STEP, target.top + 56), target.bottom - 20)
        concedes = target.point not in sheet.answered_by(point)
        page.arrows.append(Arrow((target.inner_edge, leaves), (card.inner_edge, arrives), concedes))
    page.cards.append(card)
