"""Chat servers on loopback, which behave as each product's documentation says."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

THOUGHT = ["Hm", ","] + [" well"] * 300


@dataclass
class Refused:
    status: int
    message: str = ""
    headers: dict = field(default_factory=dict)


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def saying(text):
    """A character a chunk, which splits every tag."""
    return [chunk(role="assistant"), *(chunk(content=letter) for letter in text), chunk("stop")]


def generated(cap, answer, thought=(), thought_in="content"):
    """A word is a token, and thinking counts against the cap. With no `thought_in` it is hidden."""
    assert cap, "every call must be capped"
    first, *rest = answer.split(" ")
    tokens = [(thought_in, one) for one in thought] + [("content", one) for one in (first, *(f" {w}" for w in rest))]
    yield from (chunk(**{name: text}) for name, text in tokens[:cap] if name)
    yield chunk("length" if len(tokens) > cap else "stop")
    yield {"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": len(tokens[:cap])}}


def ollama(body, answer):
    """Unknown parameters are ignored, max_completion_tokens among them."""
    model, effort = body["model"], body.get("reasoning_effort")
    if model == "llama3" and effort not in (None, "none"):
        return Refused(400, '"llama3" does not support thinking')
    thought = {"qwen3": [] if effort == "none" else THOUGHT, "gpt-oss": THOUGHT * (1 if effort == "low" else 20)}
    return generated(body.get("max_tokens"), answer, thought.get(model, []), "reasoning")


def older_ollama(body, answer):
    if body.get("reasoning_effort") == "none":
        return Refused(400, 'invalid think value: "none" (must be "high", "medium", "low", true, or false)')
    return ollama(body, answer)


def lm_studio(body, answer):
    if body["model"] == "deepseek-r1":
        return generated(body.get("max_tokens"), answer, ["<think>", *THOUGHT, "</think>", "\n\n"])
    thought = [] if body.get("reasoning_effort") == "none" else THOUGHT
    return generated(body.get("max_tokens"), answer, thought, "reasoning_content")


def vllm(body, answer):
    """Without a reasoning parser. QwQ's template opens the thinking, so only its end is marked."""
    if body.get("reasoning_effort") == "none":
        return Refused(
            400, "[{'loc': ('body', 'reasoning_effort'), 'msg': \"Input should be 'low', 'medium' or 'high'\"}]"
        )
    if body["model"] == "qwq":
        return generated(body.get("max_tokens"), answer, [*THOUGHT, "\n</think>", "\n\n"])
    if body["max_tokens"] > 4000:
        return Refused(400, "'max_tokens' or 'max_completion_tokens' is too large. The maximum context length is 4096")
    thinks = body.get("chat_template_kwargs", {}).get("enable_thinking", True)
    return generated(body["max_tokens"], answer, ["<think>", *THOUGHT, "</think>"] if thinks else [])


def openrouter(body, answer):
    must_think = body["model"] == "openai/gpt-oss-120b"
    if must_think and body.get("reasoning_effort") == "none":
        return Refused(400, "Reasoning is mandatory for this endpoint and cannot be disabled.")
    return [": OPENROUTER PROCESSING", *generated(body.get("max_tokens"), answer, THOUGHT * must_think, "reasoning")]


def openai(body, answer):
    thinks = body["model"] == "gpt-5"
    known = {"model", "messages", "stream", "stream_options", "temperature", "seed", "max_tokens"}
    if unknown := body.keys() - known - {"max_completion_tokens"} - ({"reasoning_effort"} if thinks else set()):
        return Refused(400, f"Unrecognized request argument supplied: {min(unknown)}")
    if thinks and "max_tokens" in body:
        return Refused(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
    if thinks and body.get("reasoning_effort") == "none":
        return Refused(400, "Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
    if thinks and body.get("temperature", 1) != 1:
        return Refused(400, "Unsupported value: 'temperature' does not support 0 with this model.")
    return generated(body.get("max_tokens") or body.get("max_completion_tokens"), answer, THOUGHT * thinks, None)


def gateway(body, answer):
    """A proxy that forbids a parameter without naming it."""
    return Refused(403, "Forbidden") if "seed" in body else generated(body.get("max_tokens"), answer)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(200, {"data": [{"id": "scribe"}]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.keys.append(self.headers["Authorization"])
        answer = self.server.script(body)
        if isinstance(answer, Refused):
            return self.send(answer.status, {"error": {"message": answer.message}}, answer.headers)
        with suppress(OSError):
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for event in answer:
                self.wfile.write(f"{event if isinstance(event, str) else 'data: ' + json.dumps(event)}\n\n".encode())
            return self.wfile.write(b"data: [DONE]\n\n")
        return self.server.hung_up.set()

    def send(self, status, content, headers=()):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving(script=None):
    """A server whose `script(body)` gives the events of each answer, or Refused."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.script, server.bodies, server.keys, server.hung_up = script, [], [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
