from tests.servers import closed_port, database_url, postgres_url, sqlite_url  # noqa: F401
