import tomllib
from pathlib import Path

import pytest

from bot.config import Settings, load_settings, setting_names
from engine.errors import Refusal

EXAMPLE = Path(__file__).parents[3] / "config.example.toml"


@pytest.fixture
def configure(home, monkeypatch):
    monkeypatch.delenv("ROSTRUM_MODELS__PROFILE")
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    home.mkdir()
    return (home / "config.toml").write_bytes


def keys(table, prefix=""):
    for key, value in table.items():
        yield from keys(value, f"{prefix}{key}.") if isinstance(value, dict) and value else [prefix + key]


def test_the_example_has_every_setting_at_its_default(configure):
    assert sorted(keys(tomllib.loads(EXAMPLE.read_text("utf-8")))) == sorted(setting_names())
    configure(EXAMPLE.read_bytes())
    assert load_settings() == Settings()


def test_the_environment_overrides_single_keys_of_a_windows_file(configure, monkeypatch):
    configure(b"\xef\xbb\xbf[paper]\r\nbeams = 30\r\nstrength = 0.1\r\n")
    monkeypatch.setenv("ROSTRUM_PAPER__STRENGTH", "0.5")
    paper = load_settings().paper
    assert (paper.beams, paper.strength) == (30, 0.5)


def test_where_the_token_comes_from(configure, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "third")
    assert load_settings().discord_token == "third"
    configure(b'token = "second"')
    assert load_settings().discord_token == "second"
    monkeypatch.setenv("ROSTRUM_TOKEN", "first\n")
    assert load_settings().discord_token == "first" and "first" not in repr(load_settings())


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (b"[paper]\nbeams = 0", "paper.beams"),
        (b"[paper]\nbeam = 3", "did you mean paper.beams"),
        (b'device = "cpu"', "did you mean models.device"),
        (b"[paper]\nbeams = 2", "candidates cannot be more than beams"),
        (b"[discord]\nshard_ids = [3]", "below shard_count"),
        (b'[endpoint]\nurl = "localhost"', "start with http"),
        (b'_env_file = "x"', "no setting _env_file"),
        (b"models = 3", "models"),
        (b"\n[paper\n", "line 2"),
        ("token = 'x'".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_setting_is_one_sentence(configure, text, complaint):
    configure(text)
    with pytest.raises(Refusal, match=complaint) as refusal:
        load_settings()
    assert "\n" not in str(refusal.value) and "config.toml" in str(refusal.value)


def test_a_bad_variable_is_named(monkeypatch):
    monkeypatch.setenv("ROSTRUM_MODELS__DEVICE", "tpu")
    with pytest.raises(Refusal, match="ROSTRUM_MODELS__DEVICE"):
        load_settings()
