"""How a case or a speech reads, without its buttons."""

from bot.chat import render
from bot.chat.render import Field, Reply, escape
from bot.services.messages import ArgueResult, CaseUnit

ROLES = {"thesis": "Thesis", "pro": "Point", "con": "Objection"}
PAGE = 3600  # characters of markup, which leaves room for the fields
FILE = "speech.txt"
LONGEST_QUOTE, LONGEST_UNIT = 600, 300


def pages(text: str) -> list[str]:
    """As markup, broken between paragraphs where it can be."""
    return render.split(escape(text), PAGE)


def case(result: ArgueResult, text: str, page: int, fields: list[Field], footer: str) -> Reply:
    """`text` is the case as it now stands. A long one comes with a file that holds it whole."""
    kind = f"{result.minutes}-minute {result.strategy} speech" if result.minutes else f"{result.strategy} case"
    parts = pages(text)
    if len(parts) == 1:
        return render.card(kind.capitalize(), parts[0], fields, footer=footer)
    footer = f"Page {page + 1} of {len(parts)}. All of it is in {FILE}. {footer}"
    return render.card(kind.capitalize(), parts[page], fields, footer=footer).with_uploads(
        render.Upload(FILE, text.encode())
    )


def sources(result: ArgueResult) -> Reply:
    """A source that all the units share is named once."""
    credits = list(dict.fromkeys(unit.source for unit in result.units))
    shared = f" All of it is {escape(credits[0])}." if len(credits) == 1 else ""
    shown = [unit for unit in result.units if unit.quote or not (unit.develops and shared)]
    fields = [
        (f"{number}. {unit.part.capitalize() or ROLES[unit.role]}", _sourced(unit, not shared))
        for number, unit in enumerate(shown, 1)
    ]
    return render.card("Sources", f"The case's units, as they stand in the pool.{shared}", fields)


def _sourced(unit: CaseUnit, names_source: bool) -> str:
    source = f"\nSource: {escape(unit.source)}" if names_source else ""
    quotation = f"\n> {render.brief(unit.quote, LONGEST_QUOTE)}" if unit.quote else ""
    return f"{render.brief(unit.text, LONGEST_UNIT)}{source}{quotation}"
