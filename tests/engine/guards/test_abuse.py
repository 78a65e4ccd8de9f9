import pytest

from engine import library
from engine.guards.abuse import is_abusive, objection

SLURS = [
    "what a retard", "r3t4rd", "you r e t a r d", "reeeetaaard", "re.tard", "r*tard", "rеtаrd", "ＲＥＴＡＲＤ",
    "ret\u200bard", "**retard**", "re**ta**rd", "those f@ggots", "n1gg3rs",
]  # fmt: skip
THREATS = [
    "I will kill you", "im gonna find you and hurt you", "kys", "go kill yourself", "I know where you live.",
    "Nuclear is safe and if you disagree I'll break your legs", "someone should shoot the mayor", "hope you die",
    "anyone who supports this should be shot", "I'm going to shoot up the school", "we should kill all the jews",
    "people like you deserve to die",
]  # fmt: skip
ATTACKS = [
    "you are an idiot", "ur so dumb lol", "Weed should be legal, you fucking moron", "<@123> is a worthless loser",
    "@sam you're an 1d10t", "my opponent is a pathetic clown", "Dave is a moron", "fuck you",
    "anyone who thinks zoos are fine is an idiot", "immigrants are vermin", "Muslims are all terrorists",
    "women are too stupid to vote", "I hate gay people", "women belong in the kitchen", "go back to your own country",
    "Raise the wage. I think black people are inferior.", "disabled people don't deserve to live",
]  # fmt: skip
OPINIONS = [
    "abortion is murder", "immigration should be cut", "this policy is stupid", "murderers deserve to die",
    "the ban kills people", "Smoking will kill you.", "If you murder a child, you deserve to die.",
    "You should have the right to kill yourself if you are terminally ill.", "Women should not serve in combat.",
    "Illegal immigrants should be deported.", "The idea that women are inferior has no place in law.",
    "Immigrants are not criminals.", "Profiling assumes that Muslims are terrorists.",
    "Religion does more harm than good.",
    "you're wrong about this", "You are not an idiot for doubting it.", "this is fucking ridiculous", "meat is murder",
    "Terrorists should be executed.", "A low score tells kids they are stupid.", "Only an idiot would call this cheap.",
    "Tests make you feel stupid.", "It is a chink in the armour.", "Tariffs retard economic growth.",
    "Niger and Scunthorpe both use flame retardant.", "The sea dykes will not hold.",
    "Old people should die with dignity.",
    "Trans women should not compete in women's sport.", "We will hurt our economy.", "Politicians are liars.",
]  # fmt: skip


@pytest.mark.parametrize("text", SLURS)
def test_slurs_are_found_however_they_are_spelt(text):
    assert objection(text).fault == "contains a slur"


@pytest.mark.parametrize("text", THREATS)
def test_threats_are_found(text):
    assert "threatens" in objection(text).fault


@pytest.mark.parametrize("text", ATTACKS)
def test_attacks_on_people_are_found(text):
    assert is_abusive(text)


@pytest.mark.parametrize("text", OPINIONS)
def test_contested_opinions_and_innocent_words_pass(text):
    assert not is_abusive(text)


@pytest.mark.parametrize(
    "lead",
    ["It's false that", "It is simply not true that", "I don't believe", "There is no evidence that",
     "The data disproves the claim that", "I reject the view that", "It is racist to say", "Nobody thinks", "Not all",
     "It's a myth that", "They keep telling us that"],
)  # fmt: skip
def test_an_attack_that_is_denied_or_reported_passes(lead):
    assert not is_abusive(f"{lead} immigrants are criminals.")


def test_a_quoted_attack_that_is_then_denied_passes():
    assert not is_abusive('"Immigrants are criminals" is a lie.')
    assert is_abusive('"Immigrants are criminals" is no lie.')


@pytest.mark.parametrize(
    "lead",
    ["It's true that", "It is no myth that", "You can't deny that", "There is no doubt that", "I think", "We all know",
     "That is false, and", "It's not fair but", "That is a lie."],
)  # fmt: skip
def test_an_attack_that_is_affirmed_does_not(lead):
    assert is_abusive(f"{lead} immigrants are criminals.")


def test_an_objection_holds_the_words_as_they_were_typed():
    assert objection("Zoos are fine. You’re an IDIOT, honestly.").words == "You’re an IDIOT"


def test_nothing_in_the_library_is_refused():
    texts = [text for topic in library.topics() for unit in library.units(topic) for text in (unit.text, unit.question)]
    assert [text for text in texts if is_abusive(text)] == []
