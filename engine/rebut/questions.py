"""A pointed question for a point whose answer carries none: by the point's form, or else by its frame."""

import re

BY_FORM = [
    (re.compile(pattern, re.IGNORECASE), question)
    for pattern, question in (
        (
            r"slippery slope|what(?:'s|s| is) next|where (?:does|will) it (?:end|stop)|next thing",
            "What exactly forces the next step, and why could we not simply stop before it?",
        ),
        (
            r"\b(?:studies|research|science|experts?|data|statistics) (?:\w+ )?(?:show|say|prove|agree)",
            "Which evidence is that, and does it show a cause or only a correlation?",
        ),
        (
            r"\btradition|always been|\b(?:un)?natural\b",
            "Why should being natural or traditional settle whether something is right?",
        ),
        (
            r"\bmy (?:\w+ )?(?:friend|mum|mom|dad|uncle|aunt|cousin|brother|sister)",
            "How do you know that case is typical?",
        ),
    )
]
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
OTHERWISE = "What is your best evidence for that, and what would change your mind?"


def question_for(point: str, general_frame: str) -> str:
    by_form = (question for pattern, question in BY_FORM if pattern.search(point))
    return next(by_form, BY_FRAME.get(general_frame, OTHERWISE))
