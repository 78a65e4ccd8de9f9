"""The engine's settings. config.example.toml documents each one."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, SecretStr, model_validator


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class ModelSettings(Section):
    device: Literal["auto", "cuda", "mps", "cpu"] = "auto"
    profile: Literal["default", "small"] = "default"
    writer: str = "ibm-granite/granite-3.3-2b-instruct"


class EndpointSettings(Section):
    url: str = Field("", pattern=r"^(https?://\S+)?$")
    model: str = ""
    key: SecretStr = SecretStr("")
    timeout: float = Field(300, gt=0)
    continues: bool = False
    at_once: int = Field(default=4, ge=1, le=256)
    extra_body: dict[str, Any] = {}
    fallback: bool = False

    @model_validator(mode="after")
    def _leaves_the_call_whole(self) -> "EndpointSettings":
        if taken := sorted(self.extra_body.keys() & {"messages", "model", "stream"}):
            raise ValueError(f"extra_body cannot set {' or '.join(taken)}")
        return self


class Weights(Section):
    """How much each of a rewrite's five scores counts when rewrites are ranked."""

    validity: float = Field(4, ge=0)
    proximity: float = Field(1, ge=0)
    topic: float = Field(1, ge=0)
    frame: float = Field(0.5, ge=0)
    grammar: float = Field(2, ge=0)


class PaperSettings(Section):
    model: str = "google-t5/t5-small"
    strength: float = Field(0.2, ge=0, le=1)
    candidates: int = Field(10, ge=1, le=100)
    beams: int = Field(20, ge=1, le=200)
    min_tokens: int = Field(4, ge=1)
    max_tokens: int = Field(25, ge=1, le=200)
    temperature: float = Field(1.25, gt=0)
    neighbours: int = Field(5, ge=1)
    weights: Weights = Weights()

    @model_validator(mode="after")
    def _consistent(self) -> "PaperSettings":
        if self.candidates > self.beams:
            raise ValueError("candidates cannot be more than beams")
        if self.min_tokens > self.max_tokens:
            raise ValueError("min_tokens cannot be more than max_tokens")
        return self


Boldness = Literal["careful", "balanced", "bold"]


def with_boldness(settings: PaperSettings, boldness: Boldness) -> PaperSettings:
    """A server's preset: careful stays close to the member's words, bold pushes the new frame hardest."""
    push = {"careful": 0.5, "balanced": 1.0, "bold": 2.0}[boldness]
    weights = settings.weights
    weights = weights.model_copy(update={"proximity": weights.proximity / push**2, "frame": weights.frame * push**2})
    return settings.model_copy(update={"strength": min(1.0, settings.strength * push), "weights": weights})
