from tests.servers import closed_port, postgres_url, redis  # noqa: F401
