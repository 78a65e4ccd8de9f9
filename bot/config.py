"""The operator's settings: config.toml, overridden by ROSTRUM_SECTION__KEY in the environment."""

import difflib
import os
import tomllib
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_data_path
from pydantic import BaseModel, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from engine.config import EndpointSettings, ModelSettings, PaperSettings, Section
from engine.errors import Refusal


class DiscordSettings(Section):
    sharded: bool = False
    shard_count: int = Field(default=0, ge=0)
    shard_ids: tuple[int, ...] = ()
    application_id: int = Field(default=0, ge=0)

    def model_post_init(self, _: Any) -> None:
        if any(not 0 <= shard < self.shard_count for shard in self.shard_ids):
            raise ValueError("each of shard_ids must be at least 0 and below shard_count")
        if self.shard_count and not self.sharded:
            raise ValueError("shard_count needs sharded = true")


class DatabaseSettings(Section):
    url: SecretStr = SecretStr("")


class CelerySettings(Section):
    url: SecretStr = SecretStr("")
    slots: int = Field(default=2, ge=1, le=1000)
    lease: float = Field(default=20, ge=1, le=300)

    def model_post_init(self, _: Any) -> None:
        if (url := self.url.get_secret_value()) and not url.startswith(("redis://", "rediss://")):
            raise ValueError("url should start with redis:// or rediss://")


class QueueSettings(Section):
    size: int = Field(default=100, ge=1)
    per_server: int = Field(default=25, ge=1)
    per_member: int = Field(default=3, ge=1)
    deadline: float = Field(default=600, gt=0, le=840)
    writer_wait: float = Field(default=180, gt=0, le=840)
    drain: float = Field(default=20, ge=0)
    warm: bool = True


class PrivacySettings(Section):
    session_days: float = Field(default=30, gt=0, le=3650)
    removed_server_days: float = Field(default=7, ge=0, le=3650)
    policy_url: str = Field(default="", pattern=r"^(https?://\S+)?$", max_length=500)
    contact: str = Field(default="", max_length=200)


class LogSettings(Section):
    level: Literal["debug", "info", "warning", "error"] = "info"
    format: Literal["text", "json"] = "text"


class MetricsSettings(Section):
    port: int = Field(default=0, ge=0, le=65535)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ROSTRUM_", env_nested_delimiter="__", env_ignore_empty=True, frozen=True, extra="forbid"
    )

    token: SecretStr = SecretStr("")
    models: ModelSettings = ModelSettings()
    endpoint: EndpointSettings = EndpointSettings()
    paper: PaperSettings = PaperSettings()
    discord: DiscordSettings = DiscordSettings()
    database: DatabaseSettings = DatabaseSettings()
    celery: CelerySettings = CelerySettings()
    queue: QueueSettings = QueueSettings()
    privacy: PrivacySettings = PrivacySettings()
    log: LogSettings = LogSettings()
    metrics: MetricsSettings = MetricsSettings()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @property
    def discord_token(self) -> str:
        """DISCORD_TOKEN comes last, since it may belong to another bot on the same machine."""
        return (self.token.get_secret_value() or os.environ.get("DISCORD_TOKEN", "")).strip()

    @property
    def database_url(self) -> str:
        return self.database.url.get_secret_value() or f"sqlite:///{home() / 'rostrum.db'}"


def home() -> Path:
    """The folder of config.toml and the database."""
    return Path(os.environ.get("ROSTRUM_HOME") or user_data_path("rostrum", appauthor=False)).expanduser()


def config_path() -> Path:
    return home() / "config.toml"


def load_settings() -> Settings:
    path = config_path()
    try:
        table = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text, so save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from error
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    # Checked here, since the library would take a key that starts with "_" as an option of its own.
    for name in sorted(table.keys() - Settings.model_fields.keys()):
        raise Refusal(_explain({"type": "extra_forbidden", "loc": [name]}, path))
    try:
        return Settings(**table)
    except ValidationError as error:
        raise Refusal(_explain(error.errors()[0], path)) from None  # the cause would repeat the value, maybe a secret
    except SettingsError as error:
        raise Refusal(f"A ROSTRUM_ variable is wrong ({error}): name one key, as in ROSTRUM_MODELS__DEVICE.") from None


def setting_names(section: type[BaseModel] = Settings) -> list[str]:
    names = []
    for name, field in section.model_fields.items():
        if isinstance(field.default, BaseModel):
            names += [f"{name}.{inner}" for inner in setting_names(type(field.default))]
        else:
            names.append(name)
    return names


def _explain(fault: Any, path: Path) -> str:
    name = ".".join(str(part) for part in fault["loc"])
    variable = "ROSTRUM_" + name.upper().replace(".", "__")
    where = variable if variable in os.environ else path
    if fault["type"] == "extra_forbidden":
        known = setting_names()
        known += [setting.rpartition(".")[0] for setting in known if "." in setting]
        misplaced = [setting for setting in known if setting.split(".")[-1] == name.split(".")[-1].lower()]
        near = misplaced or difflib.get_close_matches(name.lower(), known, n=1)
        advice = f"did you mean {near[0]}?" if near else "config.example.toml lists them all."
        return f"There is no setting {name} (in {where}): {advice}"
    reason = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "string_pattern_mismatch":
        reason = "it should start with http:// or https://"
    return f"The setting {name} (in {where}) is wrong: {reason[0].lower()}{reason[1:]}."
