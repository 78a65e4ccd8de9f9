"""Reducing a motion or a message to its content words and its direction words.

"THW get rid of zoos" and "should zoos be banned?" both become the tokens BAN and zoo.
"""

import re
import unicodedata
from functools import lru_cache

from engine.text.prose import prose

BREAK = "BREAK"  # between clauses

# Each pattern is a whole word or phrase. At one position, the first that matches wins.
SAME = {
    "": r"this house(?: would| believes| supports)?|th[wbs]t?|resolved|(?:please|pls)|no[ ]doubt|not only"
    r"|(?<=wage )(?:to|of) \d+|(?:an|per|a) hour|by 20\d\d|in 20\d\d|\d+ (?:dollars|bucks|pounds|euros|quid)"
    r"|united (?:states|kingdom)|years? olds?|yos?|once and for all|for good|at all|right now|used to"
    r"|pros and cons|yes or no|good or bad|for (?:or|and) against",
    "nuclear power": r"nukes? (?:for |as )?(?:power|energy|electricity)|(?:nuclear|atoms) for (?:power|energy"
    r"|electricity)"
    r"|nuclear electricity|nuclear industry",
    "nuclear plant": r"nuke plants?|npps?|smrs?",
    "warhead": r"(?:nuclear|atomic|atom) (?:weapon|bomb|missile|warhead|arm|arsenal|deterren|disarm|war|strike"
    r"|test)\w*|nukes?",
    "household": r"nuclear famil\w+",
    "fusion": r"nuclear fusion",
    "cannabis": r"mary jane|thc|420|zaza|spliffs?|stoners?|potheads?|edibles",
    "minimum wage": r"min(?:imum)? ?(?:wage|salary)s?",
    "child": r"kids?|children|teens?|teenagers?|minors|youngsters|young people|u16s?",
    "child 16": r"under ?(?:16|sixteen)s?",
    "student": r"pupils?|schoolchildren|schoolkids",
    "school": r"class(?:es|rooms?)?(?= *(?:$|[^\w ]))|(?<=in )class(?:es)?|classrooms?|(?<=in )lessons"
    r"|(?<=during )(?:class|lessons)",
    "university": r"uni|unis|universities|(?<!electoral )colleges?",
    "social media": r"socials",
    "abortion": r"roe(?: vs?\.? wade)?",
    "death penalty": r"(?<=back )hanging|electric chair",
    "autonomous": r"self driving|driverless",
    "gun": r"firearms?|handguns?",
    "ai": r"artificial intelligence",
    "healthcare": r"health care",
    "tax": r"taxes|taxation|levy",
    "16": r"sixteen",
    "4": r"four",
    "5": r"five",
    "illicit": r"illegal(?= (?!and|or|in|for|to|because|as|since|but|so|again|every|any|now|too|tbh|imo|lol)[a-z])",
}
DIRECTIONS = {
    "BAD": r"(?:do(?:es)? |brings? |causes? )?more harm than good|waste of (?:time|money)|bad|wrong|harmful|evil"
    r"|cruel|immoral"
    r"|unethical|unjust|mistake|terrible|awful|stupid|dumb|pointless|useless|dangerous|unsafe|outdated|sucks?"
    r"|unnecessary"
    r"|overrated|barbaric|inhumane",
    "GOOD": r"(?:do(?:es)? |brings? |causes? )?more good than harm|good|great|beneficial|necessary|justified|fine"
    r"|ok|okay"
    r"|acceptable|essential|safe(?! spaces?)|worth it|worthwhile|the future|the answer|moral|ethical|useful|important",
    "BAN": r"no more|(?:get(?:ting)? )?rid of|do(?:ing)? away with|phas\w+ out|shut(?:ting)?(?: down)?|giv(?:e"
    r"|ing) up|down with"
    r"|move away from|(?:has|have|needs?|must|should)(?: to)? go(?= *(?:$|[^\w ]))|criminal offen[cs]e"
    r"|(?<=be )a crime|(?<=is )a crime"
    r"|ban(?:s|ned|ning)?|aboli(?:sh\w*|tion)|prohibit\w*|outlaw\w*|forbid\w*|illegal|criminaliz\w+|end(?:ed|ing)?"
    r"|stop\w*"
    r"|clos(?:e|ed|ing)|scrap\w*|abandon\w*|cancel\w*|repeal\w*|oppos(?:e|es|ing)|reject\w*|against|anti|ditch\w*"
    r"|axe|bin"
    r"|eliminat\w+|remov\w+|drop|lift\w*|overturn\w*|dismantl\w+|decommission\w*|regrets?|^th[or]|quit|fight(?! for)",
    "NOT": r"not|no|never|nobody|\w+n't|(?:do|does|should|is|are|ca|wo|must)nt|cannot|without",
    "MORE": r"too low|go(?:es)? up|rais(?:e|ed|es|ing)|rise|increas\w+|higher(?! education)|more|expand\w*"
    r"|extend\w*|hike\w*"
    r"|boost\w*|doubl(?:e|ed|ing)|stricter|tighten\w*|tighter|tougher|toughen|stronger|strengthen\w*|bump\w*",
    "LESS": r"too high|go(?:es)? down|lower\w*|reduc\w+|cut(?:s|ting)?|decreas\w+|less|fewer|restrict\w*|limit\w*"
    r"|curb\w*"
    r"|caps?|capp\w+|freez\w+|frozen|loosen\w*|looser|relax\w*|weaken\w*|slash\w*",
    "COMPEL": r"compulsory|mandat(?:ory|e|ed)|obligatory|requir\w+|forc(?:ed?|ing)|compel\w*|obliged|made to"
    r"|(?<!we )(?:ha(?:ve|s) to|must)(?! (?:be|not|never|stay|remain|end|stop|ban)\b)",
    "RELEASE": r"voluntary(?! euthanasia)|optional",
    "FUND": r"subsidiz\w+|subsid(?:y|ies)|fund(?:s|ed|ing)?|invest\w*|spend\w*|budget",
    "DEFUND": r"defund\w*",
    "REGULATE": r"regulat\w+",
    "DEREGULATE": r"deregulat\w+|unregulated",
    "ALLOW": r"bring(?:ing)? (?:back|in)|in favou?r|fight for|allow\w*|permit\w*|legal|legaliz\w+|decriminaliz\w+"
    r"|unban\w*|keep\w*"
    r"|kept|stay|remain|retain|adopt(?:s|ed|ing)?|introduc\w+|implement\w*|impos\w+|support\w*|needs?|needed"
    r"|build\w*|built"
    r"|us(?:e|ed|ing)|embrac\w+|reinstat\w+|restor\w+|reintroduc\w+|open|continue|lets?|let's|pro(?! (?:life"
    r"|choice))|yes"
    r"|able to|exist|provide|switch to|move to|protect|preserve|maintain",
    BREAK: r"and|but|because|cause|cuz|coz|bc|since|so|although|though",
}
REWRITES = [*SAME.items(), *DIRECTIONS.items()]
REWRITE = re.compile(r"\b(?:" + "|".join(f"({pattern})" for _, pattern in REWRITES) + r")(?![\w'])")
GRAMMAR = frozenset(
    """a an the we i you u they it its it's our their your my his her this that these those there to of in on at
    for from with by as into about be is are was were been being am do does did have has had should shall must
    ought would will can could may might shud make makes made making get gets go going become put all any some
    every whether if or than what who think believe say s really just very too also still idea thing time i'm we're
    us them down up own ownership debate motion topic question issue way much""".split()  # noqa: SIM905
)


def stem(word: str) -> str:
    """Only inflections come off: a full stemmer would join "universal" and "university"."""
    word = re.sub(r"'s?$", "", word)
    word = re.sub(r"(?<=\w{2})ies$", "y", word)
    word = re.sub(r"(?<=\w[^su])s$", "", word)
    word = re.sub(r"(?<=\w{3})(?:ing|(?<!e)ed|e)$", "", word)
    return re.sub(r"([^aeiou\d])\1$", r"\1", word)


def spelling(text: str) -> str:
    """Lower case, plain letters, one spelling of -ise, and no amounts of money."""
    letters = unicodedata.normalize("NFKC", prose(text)).casefold().replace("’", "'")
    letters = re.sub(r"[$£€] ?[\d.,]+(?:/\w+)?", " ", letters)
    letters = re.sub(r"(?<=\w{3}[ldnmt])is(?=e[ds]?\b|ing\b|ation)", "iz", letters)
    return " ".join(re.sub(r"[-_*~|\"“”]", " ", letters.replace("\n", ". ")).split())


@lru_cache(maxsize=8192)
def library_tokens(phrase: str) -> tuple[str, ...]:
    """`tokens`, remembered. Only for a topic's own phrases, so that no member's text is kept."""
    return tokens(phrase)


def tokens(text: str) -> tuple[str, ...]:
    """Stems in lower case, and in upper case the names of DIRECTIONS."""
    rewritten = REWRITE.sub(lambda match: f" {REWRITES[(match.lastindex or 0) - 1][0]} ", spelling(text))
    words = re.findall(r"[^\W_]+(?:'\w+)?", re.sub(r"[.,;:!?()—–]+", f" {BREAK} ", rewritten))
    return tuple(word if word in DIRECTIONS else stem(word) for word in words if word not in GRAMMAR)


def content(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for word in words if word not in DIRECTIONS)


def clauses(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [tuple(clause.split()) for clause in " ".join(words).split(BREAK) if clause.strip()]
