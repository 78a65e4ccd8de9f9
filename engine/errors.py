"""The exceptions whose message is meant for the user."""

from engine.values import Motion


class Refusal(Exception):
    """A request that cannot be met. The message says what is wrong and what to do."""


class SideUnclear(Refusal):
    """The text could be on either side of `motion`, so the member has to say which."""

    def __init__(self, motion: Motion) -> None:
        super().__init__(f'I cannot tell which side of "{motion.text}" that takes. Give its side: pro or con.')
        self.motion = motion
