"""The optional extras, and what to say when one is not installed."""

from importlib.util import find_spec

from engine.errors import Refusal

NEEDS = {"celery": ("celery.url", ("celery", "redis")), "metrics": ("metrics.port", ("prometheus_client",))}


def require(extra: str) -> None:
    setting, modules = NEEDS[extra]
    if not all(map(find_spec, modules)):
        raise Refusal(f'The setting {setting} needs an extra, so run: pip install "rostrum[{extra}]"')
