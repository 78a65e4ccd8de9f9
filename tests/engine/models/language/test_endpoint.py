"""The operator's endpoint, on mocks. test_llama.py tries it on llama.cpp's real server."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import pytest

from engine import progress, ticket
from engine.config import EndpointSettings, ModelSettings
from engine.models.language import chat_server, slots
from engine.models.language.chat_server import ChatServer
from engine.models.language.interface import CutOff, LanguageModel, Prompt, WriterDown
from engine.models.language.response import ServerFault
from engine.models.language.writer import FELL_BACK, Writer
from engine.models.registry import Models
from tests import endpoints
from tests.endpoints import Refused, chunk, generated, saying

ASKED = Prompt(({"role": "user", "content": "Why fund Zanzibar's libraries?"},), "Reason:", 12)
ANSWER = "Reason: they teach."
SERVERS = [
    (endpoints.ollama, "llama3"),
    (endpoints.ollama, "qwen3"),
    (endpoints.ollama, "gpt-oss"),
    (endpoints.older_ollama, "llama3"),
    (endpoints.older_ollama, "qwen3"),
    (endpoints.lm_studio, "qwen3"),
    (endpoints.lm_studio, "deepseek-r1"),
    (endpoints.vllm, "qwen3"),
    (endpoints.vllm, "qwq"),
    (endpoints.openrouter, "meta-llama/llama-3.3-70b-instruct"),
    (endpoints.openrouter, "openai/gpt-oss-120b"),
    (endpoints.openai, "gpt-4o"),
    (endpoints.openai, "gpt-5"),
    (endpoints.gateway, "any"),
]


def asking(text):
    return Prompt(({"role": "user", "content": text},), "Reason:")


def whole(model, prompt=ASKED):
    return "".join(model.stream(prompt))


def endlessly(event, first=()):
    yield from first
    while True:
        yield event
        time.sleep(0.01)


@pytest.fixture
def mock():
    with endpoints.serving() as server:
        yield server


@pytest.fixture
def serve(mock):
    def serve(script, **settings):
        mock.script = script
        return ChatServer(EndpointSettings(url=mock.url, **settings))

    return serve


@pytest.mark.parametrize(("server", "model"), SERVERS)
def test_each_server_works_with_only_its_url_model_and_key(serve, mock, server, model):
    endpoint = serve(lambda body: server(body, ANSWER), model=model, key="secret")
    assert whole(endpoint) == ANSWER
    learning = len(mock.bodies)
    assert list(endpoint.stream(ASKED)) == ["Reason:", " they", " teach."] and len(mock.bodies) == learning + 1
    assert set(mock.keys) == {"Bearer secret"}
    for body in mock.bodies:
        assert body["messages"] == list(ASKED.messages) and not {"stop", "logprobs"} & body.keys()
        assert body.get("max_tokens") or body["max_completion_tokens"]


@pytest.mark.parametrize(("server", "model"), SERVERS)
def test_each_servers_long_answer_is_cut_off(serve, server, model):
    pieces = []
    with pytest.raises(CutOff):
        pieces.extend(serve(lambda body: server(body, ANSWER + " More." * 500), model=model).stream(ASKED))
    assert "".join(pieces).startswith(ANSWER) and len(pieces) < 25


@pytest.mark.parametrize(
    "text", [f"<think>Hm.\nReason: no.</think>\n\n{ANSWER}", f"<think>\n\n</think>{ANSWER}", f"Hm.</think> {ANSWER}"]
)
def test_thinking_is_left_out_however_it_is_split(serve, text):
    assert whole(serve(lambda body: saying(text))) == ANSWER


def test_an_answer_in_an_unexpected_form_is_no_thinking(serve, mock):
    endpoint = serve(lambda body: generated(body["max_tokens"], "<b>Sure</b>" + " thing" * 13))
    assert whole(endpoint).startswith("<b>Sure</b> thing")
    with pytest.raises(CutOff):
        whole(endpoint)
    assert mock.bodies[-1]["max_tokens"] == ASKED.max_tokens


@pytest.mark.parametrize("echo", ["", "Reason:"])
def test_a_server_that_continues_is_given_the_opening(serve, mock, echo):
    pieces = list(serve(lambda body: saying(f"{echo} they teach."), continues=True).stream(ASKED))
    assert pieces[0] == "Reason:" and "".join(pieces) == ANSWER
    assert mock.bodies[0]["messages"][-1] == {"role": "assistant", "content": "Reason:"}


@pytest.mark.parametrize("continues", [False, True])
def test_an_answer_is_taken_up_in_the_same_turn_only_where_a_server_continues(serve, mock, continues):
    handed_back = ({"role": "assistant", "content": "Side: for"}, {"role": "user", "content": "Go on."})
    asked = replace(ASKED, messages=(*ASKED.messages, *handed_back), so_far="**Side:** for\n")
    said = " they teach." if continues else ANSWER
    assert "".join(serve(lambda body: saying(said), continues=continues).stream(asked)) == ANSWER
    resumed = [{"role": "assistant", "content": "**Side:** for\nReason:"}]
    assert mock.bodies[0]["messages"][len(ASKED.messages) :] == (resumed if continues else list(handed_back))


def test_the_operators_parameters_are_sent_in_place_of_ours(serve, mock):
    extra = {"reasoning": {"effort": "high"}, "temperature": 1, "max_completion_tokens": 900}
    assert whole(serve(lambda body: saying(ANSWER), extra_body=extra)) == ANSWER
    [body] = mock.bodies
    assert extra.items() <= body.items() and not {"reasoning_effort", "max_tokens"} & body.keys()
    with pytest.raises(ValueError, match="cannot set messages"):
        EndpointSettings(extra_body={"messages": []})


def test_a_key_meant_for_another_program_is_not_sent(serve, mock, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "private")
    assert whole(serve(lambda body: saying(ANSWER))) == ANSWER and "private" not in mock.keys[0]


def test_a_rate_limit_is_waited_out(serve):
    answers = [Refused(429, headers={"Retry-After": "0.01"})] * 2 + [saying(ANSWER)]
    assert whole(serve(lambda body: answers.pop(0))) == ANSWER and not answers


def test_the_timeout_is_for_silence_and_not_for_an_answer_that_grows(serve):
    growing = [chunk(content=" a")] * 30
    assert whole(serve(lambda body: (time.sleep(0.1) or one for one in growing), timeout=2)).count("a") == 30
    for sign in (": still here", chunk(role="assistant")):
        with pytest.raises(ServerFault) as fault:
            whole(serve(lambda body, sign=sign: endlessly(sign), timeout=0.2))
        assert "endpoint.timeout" in fault.value.cause


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (saying(""), "empty"),
        (saying("<think>Hm"), "thinking"),
        ([chunk("length")], "thinking"),
        ([chunk(reasoning="Zanzibar " * 9000)], "no end"),
        ([["Zanzibar"]], "not a chat server"),
        (["data: Zanzibar"], "not a chat server"),
        ([chunk(content="Reason:"), {"error": {"message": "Zanzibar"}}], "in the middle"),
        ([chunk(content="Reason:"), chunk("content_filter")], "broke off"),
        (Refused(400, "Zanzibar and temperature are wrong"), "HTTP 400"),
        (Refused(401), "endpoint.key"),
    ],
)
def test_a_useless_answer_is_logged_with_its_cause_and_no_text(serve, caplog, answer, cause):
    server = serve(lambda body: answer)
    with pytest.raises(ServerFault):
        whole(server)
    assert cause in caplog.text and "Zanzibar" not in caplog.text and not server.dialect.left_out


def test_a_text_past_the_servers_context_is_called_too_long(serve):
    with pytest.raises(WriterDown, match="shorter text"):
        whole(serve(lambda body: Refused(400, "This model's maximum context length is 4096 tokens")))


def test_no_local_model_stands_behind_an_endpoint_unless_asked_for(mock):
    mock.script = lambda body: Refused(404)
    assert Models(ModelSettings(), EndpointSettings(url=mock.url, fallback=True)).has_local_writer
    models = Models(ModelSettings(writer="missing.gguf"), EndpointSettings(url=mock.url))
    with pytest.raises(ServerFault):
        whole(models.writer)


def test_the_local_model_stands_in_and_the_endpoint_is_left_to_rest(serve, mock, monkeypatch):
    class Local(LanguageModel):
        def stream(self, prompt):
            yield "local"

    monkeypatch.setattr(chat_server, "RETRIES", 0)
    writer = Writer(serve(lambda body: Refused(503), continues=True), Local)
    with progress.collected_notes() as notes:
        assert whole(writer) == whole(writer) == "local"
    assert notes == [FELL_BACK] and len(mock.bodies) == 1


def test_calls_that_are_written_together_get_only_their_own_words(serve, mock):
    together, names = threading.Barrier(4, timeout=60), ["Reason: ann", "Reason: bob", "Reason: cyd", "Reason: dee"]

    def in_step(body):
        for event in saying(body["messages"][0]["content"]):
            together.wait()
            yield event

    server = serve(in_step)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda name: whole(server, asking(name)), names)) == names
    assert sorted(sum(name in str(body) for name in names) for body in mock.bodies) == [1] * 4


def test_closing_hangs_up_and_frees_the_slot(serve, mock):
    server = serve(lambda body: endlessly(": working", [chunk(content="Reason:")]), at_once=1)
    pieces = server.stream(ASKED)
    assert next(pieces) == "Reason:"
    pieces.close()
    assert server.slots.unused() and mock.hung_up.wait(60)


def test_a_call_can_be_made_between_the_pieces_of_another(serve):
    server = serve(lambda body: generated(12, ANSWER), at_once=1)
    assert [whole(server) for _ in server.stream(ASKED)] == [ANSWER] * 3


def test_an_idle_call_gives_way_to_a_member_goes_on_from_there_and_can_be_stopped(serve, mock, monkeypatch):
    monkeypatch.setattr(slots, "BETWEEN_CALLS", 0)
    stop = threading.Event()

    def script(body):
        is_idle = body["messages"][0]["content"] == "idle"
        return endlessly(": working", [chunk(content=" and")]) if is_idle else saying(" done")

    server = serve(script, at_once=1, continues=True)
    with ticket.held(ticket.Ticket(ticket.Urgency.BACKGROUND, is_stopped=stop.is_set)):
        idle = server.stream(asking("idle"))
        assert list(islice(idle, 2)) == ["Reason:", " and"]
    assert whole(server, asking("member")) == "Reason: done" and next(idle) == " and"
    assert mock.bodies[-1]["messages"][-1]["content"] == "Reason: and"
    stop.set()
    with pytest.raises(ticket.Stopped):
        next(idle)
