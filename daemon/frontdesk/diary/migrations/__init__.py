"""The Alembic migrations, which `database.py` runs."""
