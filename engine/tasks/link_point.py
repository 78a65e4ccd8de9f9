"""Say which of the other side's points a point answers, if any."""

from dataclasses import dataclass
from typing import Literal

from engine.models.lines import Numbered, line
from engine.models.task import Task


@dataclass(frozen=True)
class Exchange:
    the_other_side_said: Numbered
    the_speaker_says: str
    in_short: str


@dataclass(frozen=True)
class Link:
    response: Literal["rebuts", "accepts", "new point"] = line("rebuts, accepts, or new point")
    to: int = line("the number of their point, or 0 for a new point")


CARS = Numbered(("A ban on cars would clean the air.", "Streets without cars are safer for children."))

LINK_POINT = Task(
    "You are a debate judge. Does the speaker respond directly to one of the other side's points, by denying it, "
    "turning it or showing that it matters little, or by granting it? An argument of their own that only shares the "
    "subject is a new point. If in doubt, it is a new point.",
    Link,
    (
        (
            Exchange(
                CARS,
                "They worry about children. But look, it's the bikes and scooters that hit them, and those stay.",
                "Bikes and scooters would still knock children down.",
            ),
            Link("rebuts", 2),
        ),
        (
            Exchange(
                CARS,
                "My second point is families. You can't carry a sick child to the doctor on a bus.",
                "Parents need a car to take their children to the doctor.",
            ),
            Link("new point", 0),
        ),
        (
            Exchange(CARS, "Yes, we grant that the air would be cleaner.", "The air would be cleaner."),
            Link("accepts", 1),
        ),
    ),
    max_tokens=16,
    calls=1,
)
