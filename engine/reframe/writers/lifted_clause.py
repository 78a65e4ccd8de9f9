"""The writer with no model: it lifts the reason out of a unit's own words."""

import re

from engine.reframe.writers.brief import Brief

SHORTEST, LONGEST = 5, 16
AFTER_BECAUSE = re.compile(r"\b(?:should|must)\b.*?\bbecause (?!of\b)([^.,;!?]+)[.!]?$", re.I)
FIRST_CLAUSE = re.compile(r"([^.,;!?]+), ")
SUBORDINATE = re.compile(
    r"(if|when|because|since|as|for|in|while|although|though|by|with|without|after|unless)\b", re.I
)


class LiftedClause:
    def write(self, brief: Brief) -> list[str]:
        found = FIRST_CLAUSE.match(brief.source_unit) or AFTER_BECAUSE.search(brief.source_unit)
        if not found or SUBORDINATE.match(found[1]) or not SHORTEST <= len(found[1].split()) <= LONGEST:
            return []
        return [found[1]]
