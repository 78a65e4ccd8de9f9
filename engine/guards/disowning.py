"""Whether words are the writer's own, or ones that they report or deny."""

from engine.text.words import is_negation, words


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


REPORTING = _set(
    """say says saying said claim claims claiming assume assumes assuming imply implies implying suggest suggests
    suggesting teach teaches teaching tell tells telling told think thinks thinking believe believes believing feel
    feels mean means argue argues insist insists idea notion belief message assumption impression pretend pretends
    pretending"""
)
SAYING = _set("say says said argue argues argued claim claims claimed")  # which only people do, unlike "means"
DENYING = _set(
    """false untrue wrong myth lie lies nonsense absurd ridiculous stereotype prejudice racist sexist bigoted slander
    smear deny denies doubt reject rejects disagree dispute disprove disproves disproved debunked refute refutes"""
)
LIMITING = _set("some few whether if though")  # as the last word: "some men are", "as if women were"
NEW_CLAUSE = _set("but because since so although")
WRITER = _set("i we")
QUOTATION_MARKS = "\"'“”‘’"
NEAR = 4  # words


def is_disowned(before: str, after: str = "") -> bool:
    """`before` and `after` are the rest of their sentence."""
    lead = _last_clause(before)
    if before.endswith(tuple(QUOTATION_MARKS)) and _is_denial(words(after)[: NEAR + 1]):
        return True
    lead = lead[:-1] if lead[-1:] in (["all"], ["most"], ["every"]) else lead
    if lead and (lead[-1] in LIMITING or is_negation(lead[-1])):
        return True
    is_reported = not REPORTING.isdisjoint(lead[-NEAR + 1 :])
    if not is_reported and "that" not in lead[-2:]:
        return False
    if any(map(_denies, lead)):
        return _is_denial(lead)
    return is_reported and WRITER.isdisjoint(lead[-NEAR:])


def reported(sentence: str) -> str:
    """The view that it puts in somebody else's mouth, as in "They said that …". Empty if it reports none."""
    before, _, view = sentence.partition(" that ")
    lead = words(before)
    is_report = 1 < len(lead) <= NEAR + 2 and lead[-1] in SAYING
    return view if is_report and WRITER.isdisjoint(lead) and not any(map(_denies, lead)) else ""


def _denies(word: str) -> bool:
    return word in DENYING or is_negation(word)


def _is_denial(said: list[str]) -> bool:
    """Two denials affirm, as in "it is no myth that"."""
    return (sum(map(is_negation, said)) + (not DENYING.isdisjoint(said))) % 2 == 1


def _last_clause(before: str) -> list[str]:
    said = words(before[max(map(before.rfind, ",;:")) + 1 :])
    starts = [index + 1 for index, word in enumerate(said[:-1]) if word in NEW_CLAUSE]
    return said[max(starts, default=0) :]
