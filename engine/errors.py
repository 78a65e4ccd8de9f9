"""The one exception whose message is meant for the user."""


class Refusal(Exception):
    """A request that cannot be met. The message says what is wrong and what to do."""
