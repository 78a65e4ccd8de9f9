"""The exceptions whose message is meant for the user."""

from engine.values import Motion, Side


class Refusal(Exception):
    """A request that cannot be met. The message says what is wrong and what to do."""


class SideUnclear(Refusal):
    """The text could be on either side of `motion`, so the member has to say which."""

    def __init__(self, motion: Motion) -> None:
        super().__init__(f'I cannot tell which side of "{motion.text}" that takes. Give its side: pro or con.')
        self.motion = motion


class NoRewrite(Refusal):
    """No rewrite passed the checks. `frames` are the likeliest to give one."""

    def __init__(self, message: str, motion: Motion, side: Side, frames: list[str]) -> None:
        super().__init__(message)
        self.motion, self.side, self.frames = motion, side, frames
