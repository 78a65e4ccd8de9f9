"""The picture of a flow: claims side against side, an arrow from each point to its answer, and open points marked."""

import io
import math

from PIL import Image, ImageDraw

from bot.chat import flow_layout, render
from bot.chat.flow_layout import CARD, LINE, MARGIN, PADDING, SMALL, TEXT, WIDTH, Card, font, wrapped
from engine.flow.sheet import HEADINGS, Sheet
from engine.values import Side

# Blue and orange from the Okabe-Ito palette, though position alone tells the sides apart, and a word gives each state.
# The opaque background keeps it legible in both of Discord's themes.
STRONG: dict[Side, str] = {"pro": "#0067A3", "con": "#9A5B00"}
PALE: dict[Side, str] = {"pro": "#E6F1F9", "con": "#FDF1DC"}
BADGES = {"open": "#C2185B", "conceded": "#00785A"}
PAPER, INK, GREY, RULE = "#FFFFFF", "#1B1B1F", "#55555E", "#D5D8DF"
TITLE, TITLE_LINE = 36, 46
SMOOTHING = 2  # Pillow draws jagged lines, so the picture is drawn larger and then reduced
ALT_TEXT = 1024


def page_count(sheet: Sheet) -> int:
    return len(flow_layout.pages(sheet))


def alt_text(sheet: Sheet, page: int = 0) -> str:
    """Claims are shortened alike until every point on the page fits."""
    pages = flow_layout.pages(sheet)
    opening = f"Debate flow, page {page + 1} of {len(pages)}. F is for the motion, A against."
    cards = sorted(pages[page].cards, key=lambda card: (card.top, card.point.side == "con"))
    for longest in range(200, 0, -10):
        text = " ".join([opening, *(_described(sheet, card, longest) for card in cards)])
        if len(text) <= ALT_TEXT:
            break
    return render.clip(text, ALT_TEXT)


def draw(motion: str, sheet: Sheet, page: int = 0) -> bytes:
    """A PNG. Pages count from 0."""
    pages = flow_layout.pages(sheet)
    shown = pages[page]
    title = wrapped(motion, WIDTH - 2 * MARGIN, TITLE, 3, bold=True)
    top = MARGIN + len(title) * TITLE_LINE + 76
    canvas = Canvas(top + shown.height + 84)
    for row, line in enumerate(title):
        canvas.write(WIDTH / 2, MARGIN + row * TITLE_LINE, line, TITLE, bold=True, anchor="ma")
    for side, heading in HEADINGS.items():
        left = flow_layout.LEFT[side]
        canvas.box(left, top - 64, left + CARD, top - 16, STRONG[side])
        canvas.write(left + CARD / 2, top - 40, heading, TEXT, PAPER, bold=True, anchor="mm")
    for rule in shown.rules:
        canvas.line([(MARGIN, top + rule), (WIDTH - MARGIN, top + rule)], RULE, 2)
    for card in shown.cards:
        _draw_card(canvas, sheet, card, top)
    for arrow in shown.arrows:
        colour = BADGES["conceded"] if arrow.concedes else GREY
        canvas.arrow((arrow.start[0], top + arrow.start[1]), (arrow.end[0], top + arrow.end[1]), colour)
    is_rough = any(card.point.is_rough for card in shown.cards)
    legend = (
        "A rough flow. " * is_rough + "An arrow leads to the answer. Open: I saw none."
        if shown.cards
        else "No points yet."
    )
    canvas.write(MARGIN, top + shown.height + 34, legend, SMALL, GREY)
    canvas.write(WIDTH - MARGIN, top + shown.height + 34, f"{page + 1}/{len(pages)}", SMALL, bold=True, anchor="ra")
    return canvas.png()


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH * SMOOTHING, height * SMOOTHING), PAPER)
        self._pen = ImageDraw.Draw(self._image)

    def write(
        self, x: float, y: float, text: str, size: int, colour: str = INK, bold: bool = False, anchor: str = "la"
    ) -> None:
        self._pen.text((x * SMOOTHING, y * SMOOTHING), text, colour, font(size * SMOOTHING, bold), anchor)

    def box(self, left: float, top: float, right: float, bottom: float, fill: str, edge: str | None = None) -> None:
        corners = [side * SMOOTHING for side in (left, top, right, bottom)]
        self._pen.rounded_rectangle(corners, 12 * SMOOTHING, fill, edge, 4 * SMOOTHING)

    def line(self, path: list[tuple[float, float]], colour: str, width: int) -> None:
        self._pen.line([(x * SMOOTHING, y * SMOOTHING) for x, y in path], colour, width * SMOOTHING, "curve")

    def arrow(self, start: tuple[float, float], end: tuple[float, float], colour: str) -> None:
        """An S-shaped curve that leaves one card and meets the other squarely."""
        head = math.copysign(18, end[0] - start[0])
        across, down = end[0] - head - start[0], end[1] - start[1]
        steps = [step / 24 for step in range(25)]
        curve = [
            (start[0] + across * (1.5 * t - 1.5 * t**2 + t**3), start[1] + down * (3 * t**2 - 2 * t**3)) for t in steps
        ]
        self.line(curve, colour, 4)
        tip = [end, (end[0] - head, end[1] - 11), (end[0] - head, end[1] + 11)]
        self._pen.polygon([(x * SMOOTHING, y * SMOOTHING) for x, y in tip], colour)

    def png(self) -> bytes:
        picture = io.BytesIO()
        self._image.reduce(SMOOTHING).save(picture, "png")
        return picture.getvalue()


def _draw_card(canvas: Canvas, sheet: Sheet, card: Card, page_top: int) -> None:
    point, state = card.point, sheet.state(card.point)
    left, top = flow_layout.LEFT[point.side], page_top + card.top
    canvas.box(left, top, left + CARD, top + card.height, PALE[point.side], BADGES.get(state))
    room = CARD - 2 * PADDING
    if state in BADGES:
        badge = "CONCEDES" if point.only_concedes else state.upper()
        width = font(SMALL - 2, True).getlength(badge) + 24
        canvas.box(left + CARD - width, top, left + CARD, top + 42, BADGES[state])
        canvas.write(left + CARD - width / 2, top + 21, badge, SMALL - 2, PAPER, bold=True, anchor="mm")
        room -= int(width)
    [name] = wrapped(f"{sheet.label(point)} {point.speaker}", room, SMALL, 1, bold=True)
    canvas.write(left + PADDING, top + 12, name, SMALL, STRONG[point.side], bold=True)
    for row, line in enumerate(card.lines):
        canvas.write(left + PADDING, top + flow_layout.HEAD + row * LINE, line, TEXT)
    if card.footnote:
        canvas.write(left + PADDING, top + flow_layout.HEAD + len(card.lines) * LINE + 2, card.footnote, SMALL, GREY)


def _described(sheet: Sheet, card: Card, longest: int) -> str:
    point = card.point
    facts = [f"answers {sheet.label(target)}" for target in sheet.answered_by(point)]
    facts += [f"concedes {sheet.label(target)}" for target in sheet.conceded_by(point)]
    facts += [] if point.only_concedes else [sheet.state(point)]
    return f"{sheet.label(point)} ({', '.join(facts)}): {render.clip(point.claim, longest)}"
