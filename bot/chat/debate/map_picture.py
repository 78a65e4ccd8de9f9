"""The picture of a debate: each side's frames, grouped by whether the other side answered them."""

import io
import textwrap
from typing import Any

from bot.chat import glyphs, render
from bot.services.debate.record import Record
from engine.flow.sheet import HEADINGS

# Blue and orange from the Okabe-Ito palette, though position alone tells the sides apart. The opaque
# background keeps it legible in both of Discord's themes, and it is narrow with large type to suit a phone.
COLOURS = {"pro": "#0072B2", "con": "#E69F00"}
PAPER, INK, GREY, BAND = "#FFFFFF", "#1B1B1F", "#55555E", "#ECEEF2"
WIDTH, ROW = 6.0, 0.44  # inches
GUTTER, REACH = 0.33, 0.53  # of the half-width: the room for a frame's name, and the longest bar
MOST_ROWS = 14
ALT_TEXT = 1024


def groups(record: Record) -> list[tuple[str, list[str]]]:
    shared = record.shared_frames
    passed_by = [frame for frame in shared if all(frame in record.unanswered(side) for side in HEADINGS)]
    found = [
        ("Clash: both sides used it", [frame for frame in shared if frame not in passed_by]),
        ("Both sides used it, neither answered", passed_by),
    ]
    for side, name in HEADINGS.items():
        own = [frame for frame, _ in record.uses(side).most_common() if frame not in shared]
        unanswered = record.unanswered(side)
        found.append((f"Raised by {name}, and answered", [frame for frame in own if frame not in unanswered]))
        found.append((f"Raised by {name}, never answered", [frame for frame in own if frame in unanswered]))
    return [(heading, frames) for heading, frames in found if frames]


def alt_text(record: Record) -> str:
    pro, con = record.uses("pro"), record.uses("con")
    parts = [
        f"{heading}: {', '.join(f'{frame} ({pro[frame]} for, {con[frame]} against)' for frame in frames)}."
        for heading, frames in groups(record)
    ]
    return render.clip(" ".join(["A bar chart of how many speeches on each side use each frame.", *parts]), ALT_TEXT)


def draw(record: Record) -> bytes:
    from matplotlib.figure import Figure  # slow to import

    uses = {"pro": record.uses("pro"), "con": record.uses("con")}
    total = uses["pro"] + uses["con"]
    drawn = {frame for frame, _ in total.most_common(MOST_ROWS)}
    scale = REACH / max(*uses["pro"].values(), *uses["con"].values(), 2)
    figure = Figure(facecolor=PAPER)
    axes = figure.add_axes((0, 0, 1, 1))

    def write(x: float, y: float, text: str, size: float = 15, **style: Any) -> None:
        style = {"ha": "center", "va": "center", "color": INK} | style
        axes.text(x, y, text, size=size, parse_math=False, **style)

    y = 0.1
    for line in textwrap.wrap(glyphs.legible(record.debate.motion), 34, max_lines=3, placeholder="…"):
        write(0, y := y + 0.8, line, 17, weight="bold")
    y += 1.1
    write(
        -0.95,
        y,
        f"◀ For, {render.counted(len(record.on('pro')), 'speech', 'speeches')}",
        ha="left",
        weight="bold",
        color=COLOURS["pro"],
    )
    write(
        0.95,
        y,
        f"Against, {render.counted(len(record.on('con')), 'speech', 'speeches')} ▶",
        ha="right",
        weight="bold",
        color="#8F5A00",
    )
    for heading, frames in groups(record):
        axes.barh(y := y + 1.15, 2, 0.8, -1, color=BAND)
        write(0, y, heading, 14, weight="bold")
        for frame in (frame for frame in frames if frame in drawn):
            name = textwrap.fill(glyphs.legible(frame.replace("-", " ")), 15, max_lines=2, placeholder="…")
            write(0, y := y + 1, name, 12 if "\n" in name else 15, linespacing=0.9)
            for side, direction in (("pro", -1), ("con", 1)):
                if count := uses[side][frame]:
                    axes.barh(y, direction * count * scale, 0.62, direction * GUTTER, color=COLOURS[side])
                    write(direction * (GUTTER + count * scale + 0.055), y, str(count))
        if hidden := sum(frame not in drawn for frame in frames):
            write(0, y := y + 0.8, f"and {hidden} more", 13, color=GREY)
    write(0, y := y + 1.05, "A bar counts the speeches that use the frame.", 12, color=GREY)
    axes.set(xlim=(-1, 1), ylim=(y + 0.6, 0))
    axes.set_axis_off()
    figure.set_size_inches(WIDTH, (y + 0.6) * ROW)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=150)
    return picture.getvalue()
