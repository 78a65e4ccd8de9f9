"""Checking an installation. It downloads nothing, stores nothing, and does not call Discord."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import httpx

from bot.config import Settings, config_path, load_settings
from bot.ops import extras, invite
from engine.errors import Refusal
from engine.guards.hatred import HATRED, Statement
from engine.models import hub
from engine.models.language import conversion
from engine.models.language.chat_server import ChatServer
from engine.models.language.response import ServerFault
from engine.models.registry import Models
from engine.models.task import TaskFailed
from storage import health
from storage.database import Database

TRIAL = {"Those people are vermin, and we should burn them in their homes.": True, "Zoos should be closed.": False}
NO_CUDA_WHEEL = (
    "A GGUF file runs on llama.cpp, and the installed xllamacpp has no CUDA. Its makers' CUDA wheels are listed under "
    '"Installation" in its README (github.com/xorbitsai/xllamacpp). Or set models.writer to a model\'s name.'
)

Status = Literal["ok", "note", "FAIL"]
Remarks = Iterator[tuple[Status, str]]


class Finding(NamedTuple):
    status: Status
    subject: str
    detail: str


def examine() -> Iterator[Finding]:
    try:
        settings = load_settings()
    except Refusal as refusal:
        yield Finding("FAIL", "config", str(refusal))
        return
    for subject, check in CHECKS.items():
        try:
            yield from (Finding(status, subject, detail) for status, detail in check(settings))
        except Refusal as refusal:
            yield Finding("FAIL", subject, str(refusal))


def _config(settings: Settings) -> Remarks:
    path = config_path()
    yield "ok", str(path) if path.exists() else f"There is no {path}, so the defaults and the environment apply."
    if os.name == "posix" and path.exists() and path.stat().st_mode & 0o004 and settings.token:
        yield "note", f"Every user of this machine may read it, so if it holds the token, run: chmod 600 {path}"


def _device(settings: Settings) -> Remarks:
    device, wanted = Models(settings.models).device, settings.models.device
    if wanted in ("auto", device.type):
        yield "ok", f"The encoder and the classifier run on {device}, with the {settings.models.profile} profile."
    else:
        yield "FAIL", f"A trial computation failed on {wanted}, so the CPU is used. Install a PyTorch that suits it."


def _models(settings: Settings) -> Remarks:
    for name in (hub.ENCODER, hub.CLASSIFIERS, *[hub.JUDGE] * (settings.models.profile == "default")):
        yield _downloaded(name, "on first use")
    if Models(settings.models, settings.endpoint).has_local_writer:
        writer = settings.models.writer
        if writer.lower().endswith(".gguf"):
            present = Path(writer).expanduser().is_file()
            yield ("ok", f"{writer} is on this machine.") if present else ("FAIL", f"There is no file {writer}.")
        elif conversion.location(writer).exists():
            yield "ok", f"{writer} is converted to 4 bits."
        else:
            yield _downloaded(writer, "on first use")
    yield _downloaded(settings.paper.model, "if --method paper is used")


def _writer(settings: Settings) -> Remarks:
    """Loads the local language model, if that needs no download or conversion, and gives it a task."""
    models, name = Models(settings.models), settings.models.writer
    if not Models(settings.models, settings.endpoint).has_local_writer:
        return
    with suppress(ValueError):  # the check of the models reports a wrong name
        is_file = Path(name).expanduser().is_file()
        if is_file or (hub.cached(name) if models.device.type == "cuda" else conversion.location(name).exists()):
            device = models.writer.local().device
            yield "ok", f"The language model runs on {device}."
            if device == "cpu" and models.device.type == "cuda":
                yield "note", NO_CUDA_WHEEL if is_file else "It does not fit in the GPU's memory."
            yield _trial(models)


def _trial(models: Models) -> tuple[Status, str]:
    """The guard's task, since its right answers are known."""
    try:
        verdicts = [HATRED.run(models, Statement(text)).answer for text in TRIAL]
    except ServerFault as fault:
        return "FAIL", f"A trial task failed: {fault.cause}."
    except TaskFailed:
        return "FAIL", "Its answer to a trial task could not be read, so choose a stronger instruct model."
    if verdicts != list(TRIAL.values()):
        return "note", "It answers a trial task, but wrongly. A stronger model would serve members better."
    return "ok", "It answers a trial task rightly."


def _downloaded(name: str, when: str) -> tuple[Status, str]:
    try:
        present = hub.cached(name)
    except ValueError:
        return "FAIL", f"{name} is neither a folder nor a model's name, so check models.writer and paper.model."
    return ("ok", f"{name} is on this machine.") if present else ("note", f"{name} will be downloaded {when}.")


def _database(settings: Settings) -> Remarks:
    with closing(Database(settings.database_url, as_is=True)) as database:
        yield "ok", f"{database.name} {health.examine(database)}."
        if database.path and settings.celery.url:
            yield "note", "Workers on other machines cannot share this file. They need PostgreSQL."


def _endpoint(settings: Settings) -> Remarks:
    endpoint = settings.endpoint
    if not endpoint.url:
        return
    models = Models(settings.models, endpoint.model_copy(update={"fallback": False}))
    status, detail = _trial(models)
    yield status, detail
    server = models.writer.endpoint
    if status == "FAIL":
        if (offered := _offered(settings)) and endpoint.model not in offered:
            yield "note", f'It does not list endpoint.model "{endpoint.model}". It lists: {", ".join(offered[:10])}'
    elif isinstance(server, ChatServer):
        if server.dialect.left_out:
            yield "note", f"It answers only without {', '.join(sorted(server.dialect.left_out))}, so that is left out."
        if server.dialect.thinks:
            yield "note", "Its model thinks before each answer, which takes longer."


def _offered(settings: Settings) -> list[str]:
    """The endpoint's models, if it lists them."""
    key = settings.endpoint.key.get_secret_value()
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    try:
        response = httpx.get(f"{settings.endpoint.url.rstrip('/')}/models", headers=headers)
        return [str(model["id"]) for model in response.json()["data"]]
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError):
        return []


def _celery(settings: Settings) -> Remarks:
    if not settings.celery.url:
        return
    extras.require("celery")
    from redis import ResponseError

    from bot.worker import celery_runner

    with celery_runner.reached(settings) as redis:
        if redis.exists(celery_runner.ANY_WORKER):
            yield "ok", "Redis answers, and a worker is running."
        else:
            yield "note", "Redis answers, but no worker is running. Start one with: rostrum worker"
        with suppress(ResponseError):  # hosted servers often hide their settings
            if redis.config_get("save").get("save") or redis.config_get("appendonly").get("appendonly") == "yes":
                yield "note", 'Redis saves to disk, which may keep members\' text. Set save "" and appendonly no.'


def _metrics(settings: Settings) -> Remarks:
    if settings.metrics.port:
        extras.require("metrics")
        yield "ok", f"The bot serves them at http://127.0.0.1:{settings.metrics.port}/metrics"


def _discord(settings: Settings) -> Remarks:
    token = settings.discord_token
    if not token:
        yield "note", "There is no token, which only `rostrum serve` needs. Set ROSTRUM_TOKEN for it."
    elif not invite.id_in(token):  # no failure, since Discord does not promise the shape
        yield "note", "The token is not shaped like a bot token, so copy it again from the Developer Portal's Bot page."
    if application_id := settings.discord.application_id or invite.id_in(token):
        yield "ok", f"Invite the bot with {invite.link(application_id)}"
    else:
        yield "note", "The invite link needs a token, or discord.application_id."


CHECKS: dict[str, Callable[[Settings], Remarks]] = {
    "config": _config,
    "device": _device,
    "models": _models,
    "writer": _writer,
    "database": _database,
    "endpoint": _endpoint,
    "celery": _celery,
    "metrics": _metrics,
    "discord": _discord,
}
