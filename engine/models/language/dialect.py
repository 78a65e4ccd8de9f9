"""What one server takes, and how its model thinks. Servers do not say, so it is learnt from their answers."""

from dataclasses import dataclass, replace

from engine.config import EndpointSettings
from engine.models.language.exchange import Json
from engine.models.language.interface import Prompt

THINKING_ROOM = 4096  # tokens, on top of the answer's
CAPS = ("max_tokens", "max_completion_tokens")
EFFORT, TEMPLATE = "reasoning_effort", "chat_template_kwargs"
OPTIONAL = (TEMPLATE, "stream_options", "temperature", "seed", "return_progress", "timings_per_token", EFFORT)


@dataclass(frozen=True)
class Dialect:
    cap: str = CAPS[0]  # Ollama heeds only the first name, and OpenAI's thinking models take only the second
    effort: str = "none"
    left_out: frozenset[str] = frozenset()
    thinks: bool = False  # although it was asked not to
    # Whether the chat template opens the thinking, so that only its end is marked. None until an answer has shown it.
    starts_in_thought: bool | None = None

    @property
    def room(self) -> int:
        return THINKING_ROOM if self.thinks or self.cap == CAPS[1] else 0

    def parameters(self, prompt: Prompt, settings: EndpointSettings) -> Json:
        """Always with a cap. What the operator has set comes before ours."""
        ours = {
            self.cap: prompt.max_tokens + self.room,
            "temperature": prompt.temperature,
            "seed": prompt.seed,
            "stream_options": {"include_usage": True},
            EFFORT: self.effort,  # for Ollama, LM Studio, OpenRouter and OpenAI
            TEMPLATE: {"enable_thinking": False},  # for vLLM and llama.cpp
        }
        if (
            settings.continues
        ):  # llama.cpp then shows that it is reading, and counts the tokens of a call that is closed
            ours |= {"return_progress": True, "timings_per_token": True}
        left_out = set(self.left_out)
        for alike in (CAPS, (EFFORT, TEMPLATE, "reasoning")):
            if settings.extra_body.keys() & set(alike):
                left_out.update(alike)
        return {name: value for name, value in ours.items() if name not in left_out} | settings.extra_body

    def thinking(self) -> "Dialect":
        """Some models, such as gpt-oss, cannot stop thinking but can be told to think little."""
        return replace(self, thinks=True, effort="low")

    def after_refusal(self, error: str) -> "Dialect | None":
        """What to try next, if anything. An error that names no parameter costs all those that can be spared."""
        spare = [name for name in OPTIONAL if name not in self.left_out]
        if self.cap == CAPS[0] and (CAPS[1] in error or (CAPS[0] in error and "support" in error)):
            return replace(self, cap=CAPS[1])
        blamed = [name for name in spare if name in error or (name == EFFORT and _is_about_thinking(error))][:1]
        if blamed == [EFFORT] and self.effort == "none":
            return replace(self, effort="low")
        return replace(self, left_out=self.left_out.union(blamed or spare)) if spare else None


def _is_about_thinking(error: str) -> bool:
    return "reasoning" in error or "think" in error
