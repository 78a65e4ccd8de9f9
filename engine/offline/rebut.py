"""With no language model and no stored answer to a reason: a challenge, and a question by its frame."""

from engine.frames.main_frame import main_frame
from engine.models.registry import Models

BY_FRAME = {
    "economy": "Who really bears the cost, and have you counted what the alternative would cost too?",
    "fairness": "Who loses out under your version of fairness, and what would you say to them?",
    "liberty": "Where would you draw the line when one person's choice costs someone else?",
    "morality": "What is the principle behind that, and would you accept it in a case where it cut against you?",
    "law": "Are you telling us what the law is or what it should be, and how would your rule be enforced?",
    "security": "Safer for whom, and what shows that your way lowers the risk instead of moving it elsewhere?",
    "health": "How large is that effect on health, and for how many people, compared with the alternative?",
    "environment": "Once you count what would happen instead, how much difference does it make to the environment?",
    "community": "Whose community do you mean, and what about the people in it who want the opposite?",
    "progress": "What would we learn or achieve your way that we could not get by any other means?",
    "feasibility": "Where has that been tried, and what actually happened there?",
    "democracy": "Who gains power under your proposal, and who holds them to account?",
}


def stock_question(models: Models, reason: str) -> str:
    return BY_FRAME[main_frame(models, "general", reason)]


def challenge(reason: str, position: str) -> str:
    """`position` is the challenger's."""
    return f"You say “{reason.rstrip('.')}”, but you have yet to show that this settles it. {position}."
