import pytest

from scripts.loopback import contract
from scripts.loopback.fake import CALLBACK, COMMANDS, EDIT

OPTIONS = [{"name": "a"}, {"name": "b", "required": True}]


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        (EDIT, {"embeds": [{"description": "x" * 3001}] * 2}, "6002 is over 6000"),
        (EDIT, {"content": "@everyone"}, "may ping"),
        (EDIT, {"components": [{"components": [{"custom_id": "a"}] * 2}]}, "share a custom_id"),
        (CALLBACK, {"type": 8, "data": {"choices": [{"name": "a", "value": "x" * 101}]}}, "101 is over 100"),
        (COMMANDS, [{"name": "Argue"}], "not allowed"),
        (COMMANDS, [{"name": "argue", "options": OPTIONS}], "required option after"),
    ],
)
def test_the_limits_that_the_schema_leaves_out_are_noticed(route, body, words):
    [fault] = contract.limit_faults(route, body)
    assert words in fault


@pytest.mark.skipif(not contract.SPEC.exists(), reason=contract.NO_SPEC)
def test_the_schema_is_applied():
    assert not list(contract.schema_faults("PATCH", EDIT, {"embeds": [{"title": "x" * 256}]}))
    assert list(contract.schema_faults("PATCH", EDIT, {"embeds": [{"title": "x" * 257}]}))
