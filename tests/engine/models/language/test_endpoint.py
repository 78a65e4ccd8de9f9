"""The operator's endpoint: a real OpenAI-compatible server, and a scripted one for faults and delays."""

import json
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest

from engine import progress, ticket
from engine.config import EndpointSettings
from engine.models.language import slots
from engine.models.language.chat_server import ChatServer, ServerFault
from engine.models.language.interface import Prompt
from engine.models.language.writer import FELL_BACK, Writer

ASKED = Prompt(({"role": "user", "content": "Why fund Zanzibar's libraries?"},), "We should because", 12)


def saying(content, finish="stop", **more):
    return 200, {"choices": [{"message": {"content": content, **more}, "finish_reason": finish}]}


def asking(text):
    return Prompt(({"role": "user", "content": text},))


@pytest.fixture
def serve():
    """A ChatServer whose endpoint answers with `script(body)`, or trickles blank lines if that gives None."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            answer = self.server.script(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            with suppress(OSError):
                self.send_response(answer[0] if answer else 200)
                self.end_headers()
                while answer is None:
                    self.wfile.write(b"\n")
                    time.sleep(0.02)
                self.wfile.write(json.dumps(answer[1]).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()

        def serve(script, **settings):
            server.script = script
            return ChatServer(EndpointSettings(url=f"http://127.0.0.1:{server.server_port}/v1", **settings))

        yield serve
        server.shutdown()


def test_a_trickle_meets_the_deadline(serve):
    with pytest.raises(ServerFault) as fault:
        serve(lambda body: None, timeout=0.2).finish([ASKED])
    assert "endpoint.timeout" in fault.value.cause


@pytest.mark.parametrize(
    "script",
    [
        lambda body: saying("<think>Hm, cost?\nNo.</think>\n\nWe should because they teach."),
        lambda body: saying("they teach.", reasoning_content="Hm."),
        lambda body: saying("<think>Hm", "length") if "max_tokens" in body else saying("</think>they teach."),
        lambda body: (400, {"error": "max_tokens is not supported"}) if "max_tokens" in body else saying("they teach."),
        lambda body: (400, {"error": "Bad temperature"}) if "temperature" in body else saying("they teach."),
    ],
)
def test_thinking_and_rejected_parameters_are_left_out(serve, script):
    assert serve(script).finish([ASKED]) == [" they teach."]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (saying(None), "empty"),
        (saying("<think>Hm"), "thinking"),
        ((200, ["Zanzibar"]), "not a chat server"),
        ((400, {"error": "Zanzibar and max_tokens are too long"}), "HTTP 400"),
    ],
)
def test_a_useless_answer_is_logged_with_its_cause_and_no_text(serve, caplog, answer, cause):
    server = serve(lambda body: answer)
    with pytest.raises(ServerFault):
        server.finish([ASKED])
    assert cause in caplog.text and "Zanzibar" not in caplog.text and not server.left_out


def test_a_server_without_probabilities_still_gives_odds(serve):
    server = serve(lambda body: saying(body["messages"][0]["content"]))
    yes, no = server.odds([asking("**Yes**"), asking("No.")])
    assert yes > 0 > no


def test_the_local_model_stands_in_and_the_endpoint_is_left_to_rest(serve):
    calls = []

    class Local(Writer):
        def finish(self, prompts):
            return ["local"]

    writer = Writer(serve(lambda body: calls.append(body) or (503, {})), lambda: Local(None, None))
    with progress.collected_notes() as notes:
        assert writer.finish([ASKED]) == writer.finish([ASKED]) == ["local"]
    assert notes == [FELL_BACK] and len(calls) == 1


def test_members_calls_go_out_together(serve):
    together = threading.Barrier(4, timeout=60)
    server = serve(lambda body: (together.wait(), saying(body["messages"][0]["content"]))[1])
    with ThreadPoolExecutor() as threads:
        answers = threads.map(server.finish, [[asking("a"), asking("b")], [asking("c")], [asking("d")]])
    assert list(answers) == [["a", "b"], ["c"], ["d"]]


def test_an_idle_call_gives_its_slot_to_a_member_and_a_stopped_one_ends(serve, monkeypatch):
    monkeypatch.setattr(slots, "BETWEEN_CALLS", 0)
    heard, arrived, stop = [], threading.Semaphore(0), threading.Event()

    def script(body):
        heard.append(body["messages"][0]["content"])
        arrived.release()
        return saying("done") if heard[-1] == "member" else None

    server = serve(script, at_once=1, timeout=60)

    def idle():
        with ticket.held(ticket.Ticket(ticket.Urgency.BACKGROUND, is_stopped=stop.is_set)):
            server.finish([asking("idle")])

    with ThreadPoolExecutor() as threads:
        background = threads.submit(idle)
        assert arrived.acquire(timeout=60) and server.finish([asking("member")]) == ["done"]
        assert arrived.acquire(timeout=60) and arrived.acquire(timeout=60)
        stop.set()
        assert isinstance(background.exception(60), ticket.Stopped)
    assert heard == ["idle", "member", "idle"]


@pytest.fixture
def real_server():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen([*command, "--device", "cpu", "--dtype", "float32"]) as process:
        try:
            while process.poll() is None:
                with suppress(httpx.TransportError):
                    httpx.get(f"http://127.0.0.1:{port}/health")
                    break
                time.sleep(0.3)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def test_a_real_server_writes_and_a_wrong_path_is_a_fault(real_server, smallest):
    settings = EndpointSettings(url=real_server, model=str(smallest), timeout=300)
    [answer] = ChatServer(settings).finish([asking("What is the capital of France?")])
    assert "Paris" in answer
    with pytest.raises(ServerFault) as fault:
        ChatServer(settings.model_copy(update={"url": f"{real_server}/nowhere"})).finish([ASKED])
    assert "HTTP 404" in fault.value.cause


def test_an_endpoint_that_cannot_continue_is_told_the_earlier_lines_and_begins_the_last(serve):
    asked = []
    server = serve(lambda body: asked.append(body["messages"][-1]["content"]) or saying("Also: they are warm."))
    assert server.finish([Prompt(ASKED.messages, "First: they teach.\nAlso:")]) == [" they are warm."]
    assert asked[0].endswith('\nFirst: they teach.\nBegin your answer with exactly these words: "Also:"')
