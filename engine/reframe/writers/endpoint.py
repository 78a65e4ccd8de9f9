"""A writer behind an OpenAI-compatible endpoint that the operator runs or rents."""

import logging

import httpx

from engine.config import EndpointSettings
from engine.reframe.writers import prompt
from engine.reframe.writers.brief import Brief, WriterDown

log = logging.getLogger(__name__)


class EndpointWriter:
    def __init__(self, settings: EndpointSettings) -> None:
        self.settings = settings

    def write(self, brief: Brief) -> list[str]:
        key = self.settings.key.get_secret_value()
        try:
            response = httpx.post(
                f"{self.settings.url.rstrip('/')}/chat/completions",
                headers={"Authorization": f"Bearer {key}"} if key else {},
                json={
                    "model": self.settings.model,
                    "messages": [*prompt.preamble(), prompt.request(brief)],
                    "max_tokens": 80,
                    "temperature": 0.4,
                    "seed": brief.seed % 2**31,
                },
                timeout=self.settings.timeout,
            )
            return [prompt.clause_of(response.raise_for_status().json()["choices"][0]["message"]["content"])]
        except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError, AttributeError) as error:
            log.warning("The writing endpoint failed: %s", type(error).__name__)
            raise WriterDown("The writing endpoint failed, so this was written locally.") from error
