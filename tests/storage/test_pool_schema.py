from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from storage import pool_schema
from storage.database import Database


def test_the_migration_builds_the_declared_tables(tmp_path):
    database = Database(f"sqlite:///{tmp_path / 'pool.db'}")
    with database.read() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), pool_schema.pool_units.metadata)
    database.close()
    assert [difference for difference in differences if "pool_" in str(difference)] == []
