"""Long work as a row of short jobs, so that the bot can serve others in between."""

from collections.abc import Callable, Generator

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import model_work
from bot.services.pool.model_work import Json

Plan = Generator[Json, Json, None]  # yields model work, and is sent its result


class Steps:
    """Until `ready`: `step()` where the models are, or send `work` to a worker and give its result to `accept`."""

    def __init__(self, context: Context, caller: Caller) -> None:
        self.context, self.caller = context, caller
        self.stage, self.done, self.total = "Importing", 0, 0
        self.work: Json | None = None  # the arguments of the next model_work.perform

    @property
    def ready(self) -> bool:
        return self.work is None

    def accept(self, result: Json) -> None:
        """Take the result of `work`, and move on. May read the database, but uses no model."""
        try:
            self.work = self._plan.send(result)
        except StopIteration:
            self.work = None

    def step(self) -> None:
        """Do the next piece of work with this process's models."""
        if self.work:
            self.accept(model_work.perform(self.context, self.caller, **self.work))

    def finish(self, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
        while not self.ready:
            self.step()
            progress(self.done, self.total)

    def _start(self, plan: Plan) -> None:
        self._plan = plan
        self.work = next(plan, None)
