"""Loading the models before the first member asks."""

from contextlib import suppress

from bot.context import Context
from bot.services.assist.use_cases import USE_CASES
from bot.services.messages import Caller
from engine import ticket
from engine.errors import NoRewrite
from engine.models.language.interface import WriterDown

JUDGE, WRITER = "judge", "writer"
NUCLEAR = "We should not use nuclear power because the waste is dangerous."
COSTLY = "We should not use nuclear power because it costs too much."
# Off the library's topics and long enough to be a comment, it needs other models than a short point does.
FERRY = (
    "My father took the ferry to work for years, and I crossed on it every night when he was ill. A bridge would cost "
    "the islanders far more money than the boat does. It would also bring traffic that our narrow roads cannot carry, "
    "and ruin the marsh where the geese spend the winter. That is why we need to keep the ferry."
)
REQUESTS = {
    "frames": ("frames", {"text": NUCLEAR}),
    "argue": ("argue", {"topic": "nuclear-energy", "stance": "pro", "strategy": "logos"}),
    "rebut": ("rebut", {"text": NUCLEAR, "side": "con"}),
    "reframe": ("reframe", {"text": COSTLY, "side": "con", "add": ["waste"]}),
    "a comment": ("reframe", {"text": FERRY, "topic": "Keep the island ferry", "side": "pro", "add": ["fairness"]}),
}


def steps() -> list[str]:
    return [*REQUESTS, JUDGE, WRITER]


def warm(context: Context, caller: Caller, name: str) -> None:
    """Fetch one of the large models, or run a use case without keeping a session."""
    if name == WRITER:
        context.models.writer.load()
    elif name == JUDGE:
        _ = context.models.has_judge  # which downloads it. It takes no memory until a text needs it
    else:
        command, request = REQUESTS[name]
        with ticket.held(ticket.Ticket(busy_for=1)), suppress(WriterDown, NoRewrite):
            USE_CASES[command].run(context, caller, USE_CASES[command].request.model_validate(request))
