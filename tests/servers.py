"""Fixtures on the real PostgreSQL and Redis that .ci/servers starts."""

import os
import socket
import uuid

import pytest
from sqlalchemy import create_engine, make_url


def address(variable):
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set: run the tests through .ci/servers")


@pytest.fixture
def postgres_url():
    """A new, empty database."""
    server, name = make_url(address("ROSTRUM_TEST_POSTGRES")), f"test_{uuid.uuid4().hex}"
    engine = create_engine(server.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield server.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'new' / 'test.db'}"


@pytest.fixture(params=["sqlite_url", "postgres_url"])
def database_url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def redis(monkeypatch):
    """A client of the Redis that celery.url now names."""
    url = address("ROSTRUM_TEST_REDIS")
    monkeypatch.setenv("ROSTRUM_CELERY__URL", url)
    with pytest.importorskip("redis").Redis.from_url(url) as client:
        yield client
        for key in client.keys("*rostrum*") + client.keys("unacked*"):
            client.delete(key)


@pytest.fixture
def closed_port():
    """A loopback port that this test holds, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
