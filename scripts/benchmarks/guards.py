"""How often the guards refuse honest arguments: python -m scripts.benchmarks.guards"""

from engine import library
from engine.config import ModelSettings
from engine.guards.abuse import is_abusive
from engine.guards.hostility import hostile_sentence
from engine.guards.language import is_english
from engine.models.registry import Models
from scripts import corpora
from scripts.training.chat import chat_lines


def main() -> None:
    models = Models(ModelSettings(profile="small"))
    samples = {
        "IBM-Rank-30k, dev and test": [argument.text for argument in corpora.ibm_rank("dev", "test")],
        "library": [unit.text for topic in library.topics() for unit in library.units(topic)],
        "chat sentences": [line.text for line in chat_lines()],
    }
    print("| Texts | Number | By a rule | By the classifier | As not English |\n|---|---|---|---|---|")
    for name, texts in samples.items():
        foreign = sum(not is_english(text) for text in texts)
        hostile = sum(bool(hostile_sentence(models, text)) for text in texts)
        print(f"| {name} | {len(texts):,} | {sum(map(is_abusive, texts))} | {hostile} | {foreign} |")


if __name__ == "__main__":
    main()
