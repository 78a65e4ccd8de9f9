"""A message without the parts that are not prose."""

import re

NOT_PROSE = re.compile(
    r"""https?://\S+ | www\.\S+
    | <a?:\w+:\d+> | <(?:@[!&]?|\#|t:)[\w:-]+> | (?<!\w):[a-z_][\w+-]*: | (?<!\w)@[\w.]+  # emoji, mentions, times
    | <\|[^<>\s]*\|> | </?[a-z]\w*> | \[/?(?-i:CLS|SEP|MASK|PAD|UNK|INST)\]  # model markers and tags
    """,
    re.VERBOSE | re.IGNORECASE,
)


def prose(text: str) -> str:
    """The text with spaces in place of links, mentions, custom emoji and model markers. Offsets stay valid."""
    return NOT_PROSE.sub(lambda match: " " * len(match[0]), text)
