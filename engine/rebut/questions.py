"""A pointed question for a reason whose answer carries none: written for it, or else the stock one of its frame."""

from contextlib import suppress

from engine.checks.facts import invented
from engine.guards.abuse import is_abusive
from engine.models.language.interface import WriterDown
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.rebut.framing import main_frame
from engine.text.sentences import sentences

QUESTION_WORDS = range(4, 31)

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


def question_for(models: Models, reason: str, reply: str) -> str:
    if models.has_writer:
        with suppress(WriterDown):
            [written] = models.writer.finish([prompt("question", reason=reason, reply=reply)])
            question = next(iter(sentences(written)), "")
            if is_fit_to_ask(question, reason, reply):
                return question
    return stock_question(models, reason)


def stock_question(models: Models, reason: str) -> str:
    return BY_FRAME[main_frame(models, "general", reason)]


def is_fit_to_ask(question: str, *sources: str) -> bool:
    is_whole = question.endswith("?") and len(question.split()) in QUESTION_WORDS
    return is_whole and not invented(question, *sources) and not is_abusive(question)
