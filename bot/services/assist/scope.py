"""What a request is about, and what the server's rules allow for it."""

from bot.context import Context
from bot.services.assist import sessions
from bot.services.messages import Caller
from bot.services.pool import pools
from bot.services.server import framesets, servers
from engine.argument import placing
from engine.argument.minors import refuse_sexualising
from engine.argument.own_claim import own_motion
from engine.config import Boldness
from engine.errors import Refusal
from engine.motions import subjects, topics
from engine.names import quoted, slug
from engine.values import FrameSet, Motion, Topic
from storage import debates

LONGEST_TOPIC = 1500
LONGEST_MOTION = 200
SAME_SUBJECT = 0.6  # the cosine from which a motion counts as an off-limits topic that has no pool


def motion_for(
    context: Context,
    caller: Caller,
    topic: str | None,
    text: str | None,
    *,
    remembers: bool = True,
    may_write: bool = True,
) -> Motion:
    """The request's topic, else the pool's that the text is about, else the conversation's, else the text's own.

    If it `remembers`, the conversation includes the member's last request. Only the claim of a text on no known
    motion takes the language model, and only if it `may_write`. What must not be written on is then refused.
    """
    topic = topic.strip() if topic else None
    if topic and len(topic) > LONGEST_TOPIC:
        raise Refusal(f"That topic has {len(topic):,} characters. Give the motion in one sentence.")
    known = pools.topics(context, caller.guild_id)
    rules = servers.rules(context, caller.guild_id)
    if topic:
        motion = resolve(context, known, topic)
    elif text:
        shared, personal = _ongoing(context, caller, known)
        placed = _placed(context, known, text, shared, personal if remembers else [])
        motion = placed or own_motion(context.models, text, may_write)
    else:
        names = ongoing_topics(context, caller)
        if not names:
            raise Refusal('Name a topic, such as nuclear-energy or "we should ban zoos".')
        motion = resolve(context, known, names[0])
    _check_allowed(context, known, rules.off_limits, motion, text)
    if may_write:
        refuse_sexualising(context.models, motion, text or "")
    return motion


def require_allowed(context: Context, caller: Caller, topic: str, texts: list[str]) -> None:
    """For what is about to be public. Each paragraph counts by itself too, so that no long text drowns one out."""
    if banned := servers.rules(context, caller.guild_id).off_limits:
        known = pools.topics(context, caller.guild_id)
        if topic:
            _check_allowed(context, known, banned, resolve(context, known, topic), None)
        for passage in dict.fromkeys(part for text in texts for part in (text, *text.splitlines()) if slug(part)):
            _check_allowed(context, known, banned, Motion(passage), passage)


def frameset_for(context: Context, caller: Caller, motion: Motion, name: str | None) -> FrameSet:
    found = framesets.find(context, caller.guild_id, name) if name else framesets.applicable(context, caller, motion)[0]
    return framesets.usable(found)


def boldness_for(context: Context, caller: Caller) -> Boldness:
    return servers.rules(context, caller.guild_id).boldness


def ongoing_topics(context: Context, caller: Caller) -> list[str]:
    """The debate's topic, the channel's default and the member's last one, where they exist. Uses no model."""
    known = pools.topics(context, caller.guild_id)
    shared, personal = _ongoing(context, caller, known)
    return shared + personal


def shared_topics(context: Context, caller: Caller) -> list[str]:
    """The debate's topic and the channel's default, where they exist. Uses no model."""
    with context.database.read() as connection:
        debate = debates.latest(connection, channel_id=caller.channel_id, ended_at=None)
    default = servers.rules(context, caller.guild_id).default_topic(caller)
    return [name for name in (debate and debate.topic, default) if name]


def spelled(known: list[Topic], name: str) -> Motion | None:
    """The pool's topic whose id or motion this is, letter for letter. Uses no model."""
    typed = slug(name)
    found = [topic for topic in known if typed == topic.id] or [topic for topic in known if typed == slug(topic.motion)]
    return Motion(found[0].motion, found[0]) if found else None


def resolve(context: Context, known: list[Topic], name: str) -> Motion:
    return topics.resolve(context.models, known, name)


def identify(context: Context, caller: Caller, topic: str) -> dict[str, str]:
    """The job that tells a moderator's setting which topic they mean. Off-limits topics can be named here."""
    if not slug(topic) or len(topic) > LONGEST_MOTION:
        raise Refusal(f"Give the topic in words, in up to {LONGEST_MOTION} characters.")
    return described(resolve(context, pools.topics(context, caller.guild_id), topic.strip()))


def described(motion: Motion) -> dict[str, str]:
    return {"key": framesets.topic_key(motion), "name": motion.name, "motion": motion.text}


def _ongoing(context: Context, caller: Caller, known: list[Topic]) -> tuple[list[str], list[str]]:
    """The topics that the channel shares, and the member's own last one."""
    if caller.user_id is None:
        return [], []
    last = [
        session.result["topic"]
        for session in sessions.history(context, caller, 1)
        # A motion in another member's words must not be copied to where their erasure cannot reach it.
        if session.result
        if not (session.author_id or session.motion_author_id) or spelled(known, session.result["topic"])
    ]
    return shared_topics(context, caller), last


def _placed(context: Context, known: list[Topic], text: str, shared: list[str], personal: list[str]) -> Motion | None:
    models = context.models
    detected = subjects.detect(models, known, text)
    for name in shared:
        # The channel's wording of a topic stays: "pro" must mean the same to everyone in the debate.
        motion = resolve(context, known, name)
        if (detected and detected.topic == motion.topic) or placing.continues(models, known, motion, text, True):
            return motion
    earlier = (resolve(context, known, name) for name in personal if name not in shared)
    return detected or next((one for one in earlier if placing.continues(models, known, one, text, False)), None)


def _check_allowed(
    context: Context, known: list[Topic], banned: dict[str, str], motion: Motion, text: str | None
) -> None:
    if not banned:
        return
    # The text counts too, or naming another topic would get round the rule.
    said = list(dict.fromkeys(filter(None, (motion.text, text))))
    spelt = f"-{slug(' '.join(said))}-"
    hits = [key for key, name in banned.items() if key == framesets.topic_key(motion) or f"-{slug(name)}-" in spelt]
    if not hits:
        by_id = {topic.id: topic for topic in known}
        off_limits = [by_id.get(key) or Topic(key, name) for key, name in banned.items()]
        hits = [topic.id for one in said for topic in subjects.touches(context.models, known, off_limits, one)]
        if poolless := [key for key in banned if key not in by_id]:
            asked, *others = context.models.encoder.embed([motion.text, *(banned[key] for key in poolless)])
            hits += [key for key, other in zip(poolless, others, strict=True) if other @ asked >= SAME_SUBJECT]
    if hits:
        raise Refusal(f"This server's moderators have put {quoted(banned[hits[0]])} off limits. Choose another topic.")
