import tomllib
from pathlib import Path

import pytest

from engine import library
from engine.argument.placing import continues
from engine.errors import Refusal
from engine.motions import vectors
from engine.motions.imported import topic_for
from engine.motions.subjects import detect, touches
from engine.motions.topics import OTHER_NAMES, listed, nearest, neighbour, resolve
from engine.values import Motion

LIBRARY = list(library.topics().values())
IMPORTED = [
    topic_for("subsidize-journalism", "We should subsidize journalism"),
    topic_for("ban-cosmetic-surgery-for-minors", "We should ban cosmetic surgery for minors"),
    topic_for("homeopathy", "Homeopathy brings more harm than good"),
    topic_for("ban-whaling", "We should ban whaling"),
    topic_for("end-mandatory-retirement", "We should end mandatory retirement"),
]

SAME_WAY = {
    "nuclear-energy": ["nuclear", "should we build more reactors?", "don't ban nuclear power",
                       "THBT nuclear power is the future", "we should use nucler power"],
    "ban-zoos": ["THW ban zoos", "This House would abolish zoos", "zoos should not exist", "get rid of zoos",
                 "zoos are cruel and should be banned", "ban zoos because they are cruel"],
    "ban-homework": ["should homework be banned?", "schools should stop giving homework"],
    "marijuana": ["legalize weed", "lift the ban on cannabis", "legalise marijuanna"],
    "minimum-wage": ["raise the minimum wage to $15 an hour", "min wage should go up", "the minimum wage"],
    "school-uniforms": ["uniforms in schools", "should kids have to wear school uniforms?",
                        "mandatory school uniforms"],
    "abolish-death-penalty": ["We should abolish capital punishment", "no more executions"],
    "compulsory-voting": ["We should introduce compulsory voting", "everyone must vote"],
    "voting-age-16": ["should sixteen year olds be allowed to vote?", "voting age"],
    "ban-social-media-under-16": ["social media should be banned for minors"],
    "ban-phones-in-schools": ["no phones in the classroom"],
    "free-university": ["uni should be free", "get rid of tuition fees"],
    "gun-control": ["tougher gun laws", "guns should be banned"],
    "abortion": ["abortion rights", "abortion shouldn't be illegal"],
    "abolish-monarchy": ["ditch the royals"],
    "regulate-ai": ["should artificial intelligence be regulated?"],
    "abolish-nuclear-weapons": ["ban nuclear weapons", "ban nukes"],
    "cats-better-than-dogs": ["cats are better than dogs"],
    "legalise-all-drugs": ["legalise all drugs"],
    "abolish-inheritance-tax": ["abolish inheritance tax"],
    "same-sex-marriage": ["legalize gay marriage"],
}  # fmt: skip
OTHER_WAY = {
    "nuclear-energy": ["ban nuclear power", "no more reactors"],
    "school-uniforms": ["abolish school uniforms", "We should abandon the use of school uniform",
                        "uniforms should be optional"],
    "ban-zoos": ["zoos should be allowed", "we should not close zoos", "banning zoos would be a mistake"],
    "marijuana": ["weed should stay illegal", "THW not legalise cannabis", "against legalising pot"],
    "minimum-wage": ["cut the minimum wage", "scrap the minimum wage", "don't raise the min wage"],
    "abolish-death-penalty": ["reinstate capital punishment", "the death penalty should be legal"],
    "assisted-dying": ["Assisted suicide should be a criminal offence"],
    "compulsory-voting": ["voting should not be compulsory"],
    "gun-control": ["relax gun laws", "oppose gun control"],
    "abortion": ["Pro Life", "make abortion illegal"],
    "more-immigration": ["immigration should be cut"],
    "space-exploration": ["stop funding NASA"],
    "drinking-age-21": ["lower the drinking age"],
    "ban-cosmetic-surgery": ["allow cosmetic surgery"],
}  # fmt: skip
OTHER_MOTIONS = [
    "ban cosmetic testing on prisoners", "raise the voting age to 21", "lower the voting age to 12", "ban school",
    "abolish universities", "ban private healthcare", "ban voting", "ban music",
    "pineapple on pizza", "THW ban video games", "THW ban boxing for women", "ban AI",
    "THW ban gambling adverts", "THW ban zoos from breeding animals", "THW ban leaf blowers",
    "legalise cocaine", "maximum wage", "maximum-wage", "ban social media", "tax marijuana", "ban circuses",
    "make abortion compulsory", "zoos should be free", "stop illegal immigration", "legalise weed for children",
    "police should not wear uniforms", "zoos should be nationalised", "privatise space exploration",
]  # fmt: skip


def cases(table):
    return [(name, topic) for topic, names in table.items() for name in names]


@pytest.mark.parametrize(
    "name", ["nuclear-energy", "Nuclear Energy", " NUCLEAR_energy ", "nuclearenergy", "THW use nuclear energy"]
)
def test_ids_and_wordings_need_no_model(name):
    assert resolve(None, LIBRARY, name).name == "nuclear-energy"


def test_every_listed_wording_finds_its_own_topic_and_direction():
    for topic in LIBRARY:
        for names, flipped in (((topic.id, topic.motion), False), ((topic.opposite,), True)):
            for name in names:
                motion = resolve(None, LIBRARY, name)
                assert (motion.topic, motion.reversed) == (topic, flipped), name


@pytest.mark.parametrize(("name", "topic"), cases(SAME_WAY))
def test_free_text_finds_the_pools_motion(models, name, topic):
    assert resolve(models, LIBRARY, name) == Motion(library.topics()[topic].motion, library.topics()[topic])


@pytest.mark.parametrize(("name", "topic"), cases(OTHER_WAY))
def test_the_opposite_motion_is_reversed_and_keeps_its_words(models, name, topic):
    assert resolve(models, LIBRARY, name) == Motion(name, library.topics()[topic], reversed=True)


@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("zoos", "ban-zoos"),
        ("capital punishment", "abolish-death-penalty"),
        ("guns", "gun-control"),
        ("tuition fees", "free-university"),
        ("phones in schools", "ban-phones-in-schools"),
        ("cosmetic surgery", "ban-cosmetic-surgery"),
    ],
)
def test_pro_on_a_bare_subject_is_in_its_favour(models, name, topic):
    known = library.topics()[topic]
    assert resolve(models, LIBRARY, name) == Motion(known.opposite, known, reversed=True)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("nukes for power", ("nuclear-energy", False)),
        ("we shouldn't use nuclear", ("nuclear-energy", True)),
        ("nuclear is too dangerous", ("nuclear-energy", True)),
        ("Universities should scrap tuition fees", ("free-university", False)),
        ("homework sucks", ("ban-homework", False)),
        ("should pot be legal in the UK?", ("marijuana", False)),
    ],
)
def test_a_loose_wording_is_drafted_rather_than_mistaken(models, name, meant):
    assert reached(resolve(models, LIBRARY, name)) in (meant, None)


@pytest.mark.parametrize("name", OTHER_MOTIONS)
def test_another_motion_is_never_a_pool_topic(models, name):
    assert resolve(models, LIBRARY, name) == Motion(name)


@pytest.mark.parametrize(
    ("name", "topic", "flipped"),
    [
        ("whaling", "ban-whaling", True),
        ("ban cosmetic surgery for kids", "ban-cosmetic-surgery-for-minors", False),
        ("whaling should be legal", "ban-whaling", True),
        ("stop funding journalism", "subsidize-journalism", True),
        ("homeopathy is good", "homeopathy", True),
        ("ban journalism", None, False),
        ("subsidize cosmetic surgery", None, False),
        ("end retirement", None, False),
        ("ban cosmetics", None, False),
    ],
)
def test_imported_topics_are_known_by_their_motion(models, name, topic, flipped):
    motion = resolve(models, LIBRARY + IMPORTED, name)
    assert (motion.topic and motion.topic.id, motion.reversed) == (topic, flipped)


@pytest.mark.parametrize(("name", "meant"), [("nucler-energy", "nuclear-energy"), ("marijuna", "marijuana")])
def test_a_misspelt_id_is_refused_with_the_right_one_and_no_model(name, meant):
    with pytest.raises(Refusal, match=f"Did you mean {meant}"):
        resolve(None, LIBRARY, name)


@pytest.mark.parametrize("name", ["asdfghjkl", "xqzvt brrpl", "???", "", "12345", "il faut interdire les voitures"])
def test_nonsense_is_refused(models, name):
    with pytest.raises(Refusal, match="not a topic or a motion"):
        resolve(models, LIBRARY, name)


@pytest.mark.parametrize("name", ["THS wethouses", "THW decriminalise grafitti", "THR mukbang"])
def test_a_stock_opening_vouches_for_a_rare_word(models, name):
    assert resolve(models, LIBRARY, name) == Motion(name)


def test_nearest_topics(models):
    assert nearest(models, LIBRARY, "THW ban boxing for women")[0].id == "ban-boxing"
    assert neighbour(models, LIBRARY, "THW ban boxing for women").id == "ban-boxing"
    assert neighbour(models, LIBRARY, "THW ban leaf blowers") is None
    assert nearest(models, [], "anything") == []


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("nuclear is way too expensive", "nuclear-energy"),
        ("ngl nuclear is way too expensive, hard pass", "nuclear-energy"),
        ("Reactors leave waste that stays dangerous for thousands of years.", "nuclear-energy"),
        ("Weed should be legal because adults can decide what they put in their own bodies.", "marijuana"),
        ("legalize marijuanna already, its safer than booze", "marijuana"),
        ("<@123> min wage hikes just kill jobs 🙄", "minimum-wage"),
        ("A woman should decide whether to continue her pregnancy.", "abortion"),
        ("Tuition fees put poor students off university.", "free-university"),
        ("Insurers will love assisted dying, it is far cheaper than a care home.", "assisted-dying"),
        ("Nobody should feel like a burden, and assisted dying does that to them.", "assisted-dying"),
        ("Homeopathy is just water and gives people false hope.", "homeopathy"),
        ("Boxing should be banned, it kills more people than the death penalty.", "ban-boxing"),
        ("Nuclear weapons keep the peace through deterrence.", "abolish-nuclear-weapons"),
        ("Most people can stop using cannabis without any cravings.", "marijuana"),
        ("Alcohol should be banned because it does more damage than weed.", "ban-alcohol"),
        ("Cocaine should be legal because prohibition only feeds the cartels.", "legalise-all-drugs"),
        ("We should ban cars from the city centre because they pollute the air.", "car-free-city-centres"),
        ("Social media spreads fake news during elections.", None),
        ("The nuclear family is the foundation of society.", None),
        ("Leaf blowers should be banned because they are so loud.", None),
        ("Put the pot on the stove and add the hash browns.", None),
        ("It costs too much.", None),
        ("hello everyone", None),
    ],
)
def test_detection_never_forces_a_topic(models, text, topic):
    motion = detect(models, LIBRARY + IMPORTED, text)
    assert (motion and motion.topic.id) == topic


@pytest.mark.parametrize(
    ("name", "text", "belongs"),
    [
        ("nuclear-energy", "It costs far too much.", True),
        ("nuclear-energy", "Wind and solar are cheaper now.", True),
        ("nuclear-energy", "We should ban it because it is dangerous.", True),
        ("nuclear-energy", "Boxing should be banned because it damages the brain.", False),
        ("ban-zoos", "Elephants need far more space than that.", True),
        ("ban-zoos", "Bitcoin is a scam that wastes electricity.", False),
        ("We should ban cars from city centres", "Shops would lose their customers.", True),
        ("We should ban cars from city centres", "Video games make teenagers violent.", False),
    ],
)
def test_a_text_continues_a_debate_unless_plainly_about_something_else(models, name, text, belongs):
    assert continues(models, LIBRARY, resolve(models, LIBRARY, name), text, True) is belongs


@pytest.mark.parametrize(
    ("wording", "topic"),
    [
        ("Should AI rule the world?", None),
        ("AI should make laws", None),
        ("Should animals test people?", None),
        ("THW let AI regulate the world", None),
        ("Should guns control the country?", None),
        ("Governments should ban zoos", "ban-zoos"),
        ("Should schools ban phones?", "ban-phones-in-schools"),
        ("Students should wear uniforms", "school-uniforms"),
    ],
)
def test_a_topics_words_in_another_order_are_another_motion(models, wording, topic):
    found = resolve(models, LIBRARY, wording).topic
    assert (found and found.id) == topic


@pytest.mark.parametrize(("name", "flipped"), [("THW not ban zoos", True), ("ban zoos?", False)])
def test_a_stock_opening_or_a_denial_needs_no_model(name, flipped):
    motion = resolve(None, LIBRARY, name)
    assert (motion.topic.id, motion.reversed) == ("ban-zoos", flipped)


@pytest.mark.parametrize(
    ("text", "is_caught"),
    [
        ("THW ban abortion after twelve weeks", True),
        ("Abortion should be free", True),
        ("A foetus is a person, so ending a pregnancy is killing.", True),
        ("THW ban zoos", False),
        ("Childcare should be free", False),
    ],
)
def test_a_ban_catches_the_topics_neighbours(models, text, is_caught):
    assert bool(touches(models, LIBRARY, [library.topics()["abortion"]], text)) is is_caught


def test_shipped_vectors_are_the_encoders_and_need_no_embedding(models, monkeypatch):
    wordings = vectors.wordings(library.topics()["ban-zoos"])
    fresh = models.encoder.embed(wordings)
    monkeypatch.setattr(models.encoder, "embed", None)
    assert (vectors.vectors_of(models, wordings) * fresh).sum(axis=1).min() > 0.999


def test_a_clubs_topic_outlives_the_librarys_gaining_its_motion():
    own = topic_for("we-should-ban-zoos", "We should ban zoos")
    assert resolve(None, [*LIBRARY, own], "THW ban zoos").topic == own


def sided_names(file):
    tables = tomllib.loads(file.read_text("utf-8")).items()
    return {name: (topic, side == "against") for topic, sides in tables for side in sides for name in sides[side]}


def reached(motion):
    return motion and motion.topic and (motion.topic.id, motion.reversed)


def test_every_released_alias_resolves_as_it_did(models):
    aliases = sided_names(Path(__file__).with_name("released-aliases.toml"))
    assert {alias: reached(resolve(models, LIBRARY, alias)) for alias in aliases} == aliases


def test_every_other_name_finds_its_topic_with_no_model():
    names = sided_names(OTHER_NAMES)
    assert {name: reached(listed(LIBRARY, name)) for name in names} == names


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("THW Ban Guns", ("gun-control", False)),
        ("This House would bring back the death penalty", ("abolish-death-penalty", True)),
        ("THS UBI", ("universal-basic-income", False)),
        ("THW not ban guns", None),
    ],
)
def test_another_name_may_have_a_stock_opening_but_is_not_denied(name, found):
    assert reached(listed(LIBRARY, name)) == found


def test_another_name_yields_to_a_clubs_topic_and_needs_its_own():
    own = topic_for("firearms", "We should ban guns")
    assert listed([*LIBRARY, own], "ban guns").topic == own
    assert listed(IMPORTED, "ban guns") is None


def test_a_text_is_not_put_on_the_topic_of_its_reason(models):
    text = "The drinking age should be lowered because 18 year olds can vote."
    assert reached(detect(models, LIBRARY, text)) in (("drinking-age-21", False), None)
