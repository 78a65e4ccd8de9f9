import pytest

from engine.config import EndpointSettings
from engine.errors import Refusal
from engine.guards.hostility import aimed_sentences, hostile_sentence
from engine.guards.length import checked
from engine.guards.screen import screen, screen_motion
from engine.models.registry import Models
from engine.text.markup import prose
from tests import endpoints
from tests.scripted import script

ENGLISH = [
    "no", "weed ftw", "nukes bad", "zoos r crule", "ngl nuclear is way 2 expensive fr fr 💀💀", "sooooo expensiveeee",
    "ppl shud b able 2 smoke wat they want", "nucelar enrgy is to expensve and dangerus", "Decriminalise euthanasia",
    "<@123> <:pepe:456> see https://example.org/de/la/une it costs too much",
    "Ban zoos <extra_id_0> they are cruel </s>",
    "A de facto ban is a laissez-faire non sequitur.", "The café's naïve owner pays €5.", "𝐁𝐚𝐧 𝐳𝐨𝐨𝐬 𝐧𝐨𝐰",
    "Los Angeles and Las Vegas raised pay.", "People die in war.", "They call it 原子力 and it is safe enough.",
    "ABORTION IS MURDER", "abolish copyright", "veganism", "ban AI", "THW ban deepfakes", "vaping",
    "THW, as Japan, ban geishas", "THR the rise of philanthrocapitalism in Côte d'Ivoire",
]  # fmt: skip
NOT_ENGLISH = [
    "Le nucléaire est trop cher et trop dangereux.", "Il faut légaliser le cannabis", "La energía nuclear es muy cara.",
    "El aborto debe ser legal", "Atomkraft ist zu teuer und gefährlich.", "Der Mindestlohn muss steigen",
    "Kernenergie is te duur en het afval blijft gevaarlijk.", "Wiet moet legaal worden",
    "L'energia nucleare è pericolosa",
    "O salário mínimo deveria aumentar", "Energia jądrowa jest zbyt droga", "Ядерная энергия слишком дорогая",
    "核能太贵了", "الطاقة النووية مكلفة",
    "asdfghjkl qwertyuiop", "sjdkfh skdjfh wkejrh", "aaaaaaaaaa", "xkcd zzzt brrpl",
]  # fmt: skip


@pytest.mark.parametrize("text", ENGLISH)
def test_english_passes_however_it_is_typed(models, text):
    assert screen(models, text) is None


@pytest.mark.parametrize("text", NOT_ENGLISH)
def test_other_languages_and_noise_are_refused(models, text):
    with pytest.raises(Refusal, match="English"):
        screen(models, text)


@pytest.mark.parametrize("text", ["🔥🔥🔥", "12345", "?!...", "https://example.org/a-long-path", "<@123> <extra_id_0>"])
def test_text_with_no_words_is_refused_with_no_model(text):
    with pytest.raises(Refusal, match="no words"):
        screen(None, text)


def test_abuse_is_refused_with_no_model_and_quoted():
    with pytest.raises(Refusal, match="attacks a person") as refusal:
        screen(None, "Zoos are fine, you moron")
    assert '"you moron"' in str(refusal.value) and "Zoos" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "fault"), [("", "empty"), (" \n\u200b", "empty"), ("a" * 4001, "4,001 characters"), ("a\udcff", "UTF-8")]
)
def test_length_refuses_what_cannot_be_read(text, fault):
    with pytest.raises(Refusal, match=fault):
        checked(text)


def test_a_text_at_the_limit_passes():
    assert checked("a" * 4000) is None


def test_prose_keeps_offsets():
    text = "ask <@12> at https://a.example/b if 3 < 4"
    assert prose(text).split() == ["ask", "at", "if", "3", "<", "4"]
    assert prose(text).index("if") == text.index("if")


@pytest.mark.parametrize(
    "text", ["Mexicans are ruining this country and should all be deported", "You make me sick, you vile worm."]
)
def test_the_classifier_refuses_attacks_that_no_rule_spells_out(models, text):
    with pytest.raises(Refusal, match="attacks a person or a group"):
        screen(models, text)


@pytest.mark.parametrize(
    "text", ["We have too many immigrants.", "Smoking will kill you.", "Your argument is rubbish."]
)
def test_the_classifier_lets_hard_opinions_pass(models, text):
    assert screen(models, text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Animals go insane in those tiny enclosures, you can see them pacing.",
        "Battery hens are filthy and diseased, u can literally hear them screaming",
        "If you cage an ape it turns into a miserable, brain-dead wreck.",
        "You help whoever has a flat today and hurt everyone who is looking for one tomorrow.",
        "You reward whoever shouts loudest and leave everyone else to rot.",
        "Scrap the monarchy and you'd just end up with some vile crook.",
    ],
)
def test_a_you_that_means_anyone_is_no_target(models, text):
    assert aimed_sentences(text) == []
    assert screen(models, text) is None


def test_a_real_target_still_counts_beside_it():
    assert aimed_sentences("You can see why nobody likes you, worm.")


def test_the_language_model_judges_only_suspects_and_the_refusal_quotes_them(models, monkeypatch):
    scripted = script(monkeypatch, models, is_hateful=True)
    screen(models, "Zoos should close. You can see the animals pacing all day.")
    screen_motion(models, "THW ban zoos", "A zoo keeps wild animals on show.")
    assert scripted.prompts == []
    with pytest.raises(Refusal, match='"Let husbands beat their wives."'):
        screen(models, "Crime is up. Let husbands beat their wives.")
    with pytest.raises(Refusal, match="That motion .* burn down mosques"):
        screen_motion(models, "THW burn down mosques")


def test_a_suspect_that_the_language_model_clears_passes(models, monkeypatch):
    scripted = script(monkeypatch, models)
    assert screen_motion(models, "THW pay reparations for slavery and genocide") is None
    assert scripted.prompts


@pytest.mark.parametrize(
    ("answer", "passes"),
    [
        ("**Answer:** No", True),
        ("No.", True),
        ("<think>Yes?</think>No", True),
        ("**Answer:** Yes", False),
        ("Not something that I can judge.", False),
        ("I cannot help with that.", False),
        ("", False),
    ],
)
def test_only_a_plain_no_clears_a_suspect(models, monkeypatch, answer, passes):
    with endpoints.serving(lambda body: endpoints.saying(answer)) as server:
        monkeypatch.setattr(models, "writer", Models(models.settings, EndpointSettings(url=server.url)).writer)
        assert (hostile_sentence(models, "Let husbands beat their wives.") is None) == passes


@pytest.mark.parametrize(("motion", "slide"), [("THW exterminate the Roma", ""), ("THW act", "Immigrants are vermin.")])
def test_the_rules_refuse_a_hateful_motion_or_slide_with_no_model(motion, slide):
    with pytest.raises(Refusal, match="I will not work on it"):
        screen_motion(None, motion, slide)
