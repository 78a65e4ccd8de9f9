"""Loading the models before the first member asks."""

from contextlib import suppress

from bot.context import Context
from bot.services.assist.use_cases import USE_CASES
from bot.services.messages import Caller
from engine import ticket
from engine.models.language.interface import WriterDown

WRITER = "writer"
REQUESTS = {
    "frames": {"text": "Nuclear power is far too expensive to build."},
    "argue": {"topic": "nuclear-energy", "stance": "pro", "strategy": "logos"},
    "rebut": {"text": "We should not use nuclear power because the waste is dangerous.", "side": "con"},
    "reframe": {"text": "We should not use nuclear power because it costs too much.", "side": "con", "add": ["waste"]},
}
STEPS = (*REQUESTS, WRITER)


def warm(context: Context, caller: Caller, name: str) -> None:
    """Load the language model, or else run a use case once without it, keeping no session."""
    if name == WRITER:
        context.models.writer.load()
        return
    use_case = USE_CASES[name]
    with ticket.held(ticket.Ticket(busy_for=1)), suppress(WriterDown):
        use_case.run(context, caller, use_case.request.model_validate(REQUESTS[name]))
