"""Alembic's entry point. The bot passes its connection in; `alembic` in a checkout uses `ulthar.db`."""

import sqlalchemy as sa
from alembic import context

from ulthar_bot.store.schema import metadata


def run(connection: sa.Connection) -> None:
    context.configure(connection, target_metadata=metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


def run_in_a_checkout() -> None:
    """Connect to `ulthar.db`, or to the address in `alembic -x url=...`."""
    arguments = context.get_x_argument(as_dictionary=True)
    database = sa.create_engine(arguments.get("url", "sqlite:///ulthar.db"))
    with database.begin() as connection:
        run(connection)


if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    run_in_a_checkout()
