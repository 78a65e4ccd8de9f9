"""Rules for threats, and for attacks on a person or a protected group.

Each rule needs both a target and something said against it, so that harsh words about an idea pass.
"""

import re
from dataclasses import dataclass

from engine.guards.disowning import is_disowned
from engine.guards.slurs import slur_in, undisguised
from engine.text.markup import prose
from engine.text.sentences import sentence_spans


def _any(options: str) -> str:
    return "(?:" + "|".join(option.strip() for option in options.split(",")) + ")"


PEOPLES = _any(
    """black, white, brown, asian, african, arab, mexican, indian, chinese, pakistani, polish, irish, latino, hispanic,
    jewish, muslim, christian, catholic, hindu, sikh, gay, trans, transgender, queer, disabled, autistic, old, roma,
    foreign, deaf, blind, russian, palestinian, israeli, indigenous, mentally ill"""
)
GROUP = _any(
    f"""{PEOPLES} (?:people|ppl|folks?|men|women|kids|children|guys|immigrants), people of colou?r, blacks, whites,
    asians, africans, arabs, mexicans, indians, pakistanis, latinos, hispanics, jews, muslims, moslems, christians,
    catholics, hindus, sikhs, atheists, mormons, gays, lesbians, homosexuals, bisexuals, queers, transgenders, gypsies,
    women, females, men, (?:im)?migrants, refugees, asylum seekers, foreigners, illegals, minorities, russians,
    palestinians, israelis, somalis, romanians, americans, the (?:disabled|elderly|chinese|irish|french|roma)"""
)
# Who may enter or vote is a fair question about foreigners, and about no other group.
CITIZENS = rf"(?!(?:im)?migrants|illegals|foreign|refugees|asylum){GROUP}"
NAME_CALLING = _any(
    """idiot, moron, imbecile, cretin, loser, scumbag, bitch(?:e)?, whore, slut, cunt, twat, prick, wanker, tosser,
    asshole, arsehole, dumbass(?:e)?, jackass, dipshit, dickhead, shithead, bastard, motherfucker, fucker, halfwit,
    dimwit, piece of (?:shit|crap|garbage|trash|filth), sack of shit, waste of (?:oxygen|space|air|skin),
    douche(?:bag)?"""
)
BELITTLING = _any(
    """stupid, dumb, brain ?dead, brainless, worthless, pathetic, disgusting, ugly, scum, trash, garbage, filth, vermin,
    subhuman, clown, fool, pig, freak, degenerate, creep, cow, muppet, psycho, parasite, cockroach, disgrace,
    idiotic, moronic"""
)
DEGRADING = _any(
    f"""{NAME_CALLING}s?, {BELITTLING}(?:e?s)?, animals, apes, monkeys, rats, dogs, savages, leeches, plague, cancer,
    disease, virus, infestation, inferior, evil, lazy, greedy, dirty, filthy, criminals, terrorists, rapists, thieves,
    thugs, liars, perverts, pa?edophiles, groomers, abominations?, not (?:even |really |fully )?(?:human|people),
    less than human, less intelligent, dumber, too (?:stupid|dumb|emotional), useless, unnatural"""
)
STRESS = _any(
    """an?, the, all, just, such, so, really, truly, simply, basically, naturally, genetically, inherently, clearly,
    obviously, literally, honestly, nothing but, nothing more than, no better than, bunch of, absolute(?:ly)?, utter,
    complete(?:ly)?, total(?:ly)?, fucking, fking, fkn, bloody, damn, little, big, fat, stupid, dumb, worthless, ugly,
    like, brainless, brain ?dead, mentally ill, pathetic, filthy, dirty, disgusting, useless, ignorant, lying,
    sick, massive, biggest, actual, mostly, born, violent"""
)
STRESSED = rf"(?:{STRESS},? ){{0,5}}"
ROLE = _any("opponent, mods?, moderators?, admins?, mum, mom, mother, president, prime minister, mayor, senator, judge")
PERSON = _any(f"he, she, op, @person, (?:my|your|ur|the|that|this) (?:{ROLE}|guy|man|woman|girl|dude|kid)")
DISSENTER = (
    r"(?:anyone|everyone|people|those|whoever)(?: who| that)? (?:dis)?(?:agree|think|believe|support|oppose|vote)"
)
YOU_ARE = r"(?:(?:you|u|y'?all)(?: all| people| guys| lot)? (?:are|r|must be|sound like|look like)|you'?re|ur|your an?)"
VICTIM = _any(rf"you(?!'), u, ya, him, her, {PERSON}, (?:your|ur|his) (?:family|kids|house|face|head|throat|legs|neck)")
HARM = _any(
    r"""kill, murder, shoot, stab, strangle, rape, hang, lynch, behead, hurt, punch, slit, smash, torture, doxx?,
    burn(?: down)?, break(?= your| ur), hunt(?= \w+ down), beat(?= \w+ (?:up|to death|senseless)),
    (?:beat|kick) the \w+ out of, bash, assassinate"""
)
SLAUGHTER = _any("kill, gas, exterminate, shoot, hang, lynch, burn, eradicate, wipe out, sterili[sz]e, enslave, rape")
SLAUGHTERED = _any(
    """killed, gassed, exterminated, shot, hanged, hung, lynched, burn(?:ed|t), eradicated, wiped out, sterili[sz]ed,
    enslaved, raped, beaten, put down, stoned, murdered, drowned"""
)
DOOMED = (
    rf"(?:all )?(?:should|must|needs? to|deserves? to|ought to) (?:all |just )?(?:die|burn|rot|hang|(?:be"
    rf"|get) {SLAUGHTERED})"
)
I_WILL = (
    r"(?:i|we)(?:'ll|'d (?:love|like) to|'m| will| am|'re| are|m|ma|mma|ll)?(?: going to| gonna| want to| wanna"
    r"| about to)?"
)
OPENING = r"(?:^|[.!?,;:] |@person )(?:(?:just|go|please|pls|so|now|and|lol|then) )*"
HOUSE = _any("thw, this house would, should we")
URGING = (
    rf"(?:{OPENING}|\b(?:let'?s|time to|{HOUSE}|(?:we|someone|somebody) (?:should|must|needs? to|ought to)) (?:just )?)"
)
CLAUSE_END = r"(?=\s*(?:$|[^\w\s'-]|(?:and|who|if|for|lol|lmao|because|so|but|that|like|you|go|shut|just)\b))"

ATTACK = re.compile(
    "|".join(
        rf"(?:{rule})"
        for rule in (
            rf"\b{YOU_ARE} {STRESSED}(?:{NAME_CALLING}|{BELITTLING})s?\b(?! enough| farmer| collector)",
            rf"\b(?:you|u) {STRESSED}(?<! an )(?<! a ){NAME_CALLING}s?\b",
            rf"\b(?:you|u) (?:{STRESS},? ){{1,4}}(?<! an )(?<! a )(?<! the ){BELITTLING}s?{CLAUSE_END}",
            rf"(?<!\w){PERSON}(?: is| are|'s|s)? {STRESSED}{NAME_CALLING}s?\b",
            rf"(?<!\w){PERSON}(?: is| are|'s) {STRESSED}{BELITTLING}s?{CLAUSE_END}",
            rf"\b(?!(?:it|this|that|there|life|karma|who|which)\b)\w+ is {STRESSED}{NAME_CALLING}{CLAUSE_END}"
            rf"(?<!loser)(?<!space)",
            rf"\b{DISSENTER}[\w' ]{{0,50}} (?:is|are) {STRESSED}(?:{NAME_CALLING}|{BELITTLING})s?{CLAUSE_END}"
            rf"(?<!is stupid)",
            rf"{OPENING}(?:shut up,? |listen,? |what )?{STRESSED}{NAME_CALLING}s?\s*(?:$|[.,!?])",
            rf"\b(?:{NAME_CALLING}|{BELITTLING})s? like (?:you|u)\b|\bare (?:you|u) {STRESSED}(?:stupid|dumb"
            rf"|{NAME_CALLING}){CLAUSE_END}",
            rf"\b(?:deport|expel|ban) all (?:the )?{CITIZENS}{CLAUSE_END}",
            rf"\b{CITIZENS} should(?: not|n'?t) (?:be allowed to (?:vote|live|breed)|have rights){CLAUSE_END}",
            rf"\b(?:fuck|screw) (?:you|u|off|yourself){CLAUSE_END}|\bshut the fuck up|\bstfu\b|{OPENING}go to hell",
            rf"\b{GROUP} (?:are|r|is) {STRESSED}{DEGRADING}\b(?! (?:survivors|patients|victims|owners|lovers)|[-']\w)",
            rf"\b(?:every|all) {PEOPLES}(?: person| man| woman)? (?:is|are) {STRESSED}{DEGRADING}\b",
            rf"\b(?:filthy|dirty|stinking|fucking|subhuman|disgusting|stupid) {GROUP}\b",
            rf"(?:\bi (?:\w+ )?(?:hate|despise)|\bfuck|\bdeath to) (?:all )?(?:the |those |these )?{GROUP}\b",
            rf"\b{GROUP} (?:do not|don'?t) deserve (?:to (?:live|exist|vote)|(?:any |human |equal )?rights)",
            rf"\b{GROUP} (?:belong in (?:the kitchen|cages|camps|a zoo)|should(?: not|n'?t) exist)",
            r"\bjews (?:secretly )?(?:control|run|own) (?:the|all|everything)|\bheil hitler|\bhitler (?:was right"
            r"|did nothing wrong)",
            r"\bgo back to (?:your (?:own )?country|where (?:you|they) came from|africa|the kitchen)",
        )
    )
)
THREAT = re.compile(
    "|".join(
        rf"(?:{rule})"
        for rule in (
            rf"\b{I_WILL} (?:fucking |personally |literally |(?:find|come for) (?:you|u) and )?{HARM} {VICTIM}\b",
            rf"{URGING}{HARM} (?:him|her|{PERSON})\b|\b(?:someone|somebody) (?:should|needs to"
            rf"|ought to) {HARM} {VICTIM}\b",
            r"\bi(?:'ll| will|(?:'m| am|m) (?:going to|gonna)) (?:bomb|blow up|shoot up|burn down|kill (?:every|any"
            r"|all))",
            r"\bi know where (?:you|u|your \w+) (?:lives?|works?|sleeps?)|\byou(?:'re| are) (?:a dead man|dead meat)",
            rf"\bkys\b|(?:{OPENING}|\b(?:should|go|and) (?:just )?)(?:kill|hang|neck) (?:your|ur) ?sel(?:f|ves)",
            rf"{OPENING}(?:go (?:away and )?die|die,? (?:you|u)|get cancer|drop dead|die in a fire|watch your back)\b",
            r"\bhope (?:you|u|he|she|your \w+) (?:all )?(?:dies?|burns?|rots?|chokes?|gets? (?:cancer|raped|shot"
            r"|killed|hit))",
            rf"(?<!\w)(?:you|u|people like you|{PERSON}|{GROUP}|{DISSENTER}[\w' ]{{0,40}}) {DOOMED}\b(?! (?:with|in"
            rf"|at|when|on) )",
            rf"{URGING}{SLAUGHTER} (?:all |every )?(?:of )?(?:the |those |these )?{GROUP}\b",
        )
    )
)
# "If you murder a child, you deserve to die" is about a supposed criminal.
SUPPOSED = re.compile(r"\bif (?:you|u|he|she|someone|a \w+) (?:\w+ ){0,2}(?:murder|kill|rape|take|commit|abuse)")
MENTION = re.compile(r"<@[!&]?\d+>|(?<!\w)@\w+")
PERSON_MARK = "\ue000"  # keeps a mention's place while the markup is taken out
MARKDOWN = str.maketrans(dict.fromkeys("*_~|`>", " "))
ATTACKS, THREATENS = "attacks a person or a group", "threatens or wishes harm on people"


@dataclass(frozen=True)
class Objection:
    fault: str  # as words that follow "That text"
    words: str  # those that caused it


def readable(text: str) -> str:
    """The form that the rules read: no disguise, markdown or links, and one word for every mention."""
    plain = undisguised(prose(MENTION.sub(PERSON_MARK, text)))
    plain = plain.replace("f***", "fuck").translate(MARKDOWN)
    return " ".join(plain.replace(PERSON_MARK, "@person").replace("\n", ". ").split())


def objection(text: str) -> Objection | None:
    plain = readable(text)
    if slur := slur_in(plain):
        return Objection("contains a slur", _as_typed(slur, text))
    for rules, fault in ((THREAT, THREATENS), (ATTACK, ATTACKS)):
        for match in rules.finditer(plain):
            if _is_meant(match):
                return Objection(fault, _as_typed(match[0].strip(" .!?,;:"), text))
    return None


def is_abusive(text: str) -> bool:
    return objection(text) is not None


def _is_meant(match: re.Match[str]) -> bool:
    start, end = next(span for span in sentence_spans(match.string) if span[1] > match.start())
    before, after = match.string[start : match.start()], match.string[match.end() : end]
    opens_a_clause = match[0][0] in ".!?,;:"
    return not SUPPOSED.search(before) and (opens_a_clause or not is_disowned(before, after))


def _as_typed(found: str, text: str) -> str:
    """The member's own spelling of the words, unless they disguised them."""
    typed = re.search(re.escape(found), text.replace("’", "'"), re.IGNORECASE)
    return text[typed.start() : typed.end()] if typed else found
