"""Every command that belongs to debates."""

from typing import Any

from bot.chat.debate import ballots, closing, feedback, floor, links, motions, opening, pictures, speeches
from bot.chat.debate.group import group

FILES = (opening, speeches, floor, pictures, links, ballots, feedback, closing)  # importing one fills the group
COMMANDS: list[Any] = [group, speeches.add_message, motions.draw, motions.group]
