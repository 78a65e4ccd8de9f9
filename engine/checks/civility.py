"""What a model writes faces the same rules on abuse as what a member sends."""

from engine.guards import abuse
from engine.models.task import Flaw


def uncivil(text: str) -> Flaw | None:
    objection = abuse.objection(text)
    return Flaw(objection.fault) if objection else None
