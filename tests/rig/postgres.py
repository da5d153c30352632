"""A private PostgreSQL server, from Debian's package."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from tests.rig.process import eventually, free_port, running

# It refuses to run as root.
AS_OWNER = {"user": "postgres", "group": "postgres", "cwd": "/"} if os.geteuid() == 0 else {}
QUIETLY = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Postgres:
    def __init__(self, folder, durable):
        self.port = free_port()
        self._options = ["-D", folder, "-p", self.port, "-h", "127.0.0.1", "-k", "", "-c", f"fsync={durable}"]
        self._programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
        self._numbers = count()
        self._stack = ExitStack()
        initdb = [self._programs / "initdb", folder, "--no-sync", "-A", "trust", "-U", "postgres", "-E", "UTF8"]
        subprocess.run([*initdb, "--no-locale"], check=True, stdout=subprocess.DEVNULL, **AS_OWNER)

    def start(self):
        self._process = self._stack.enter_context(
            running(self._programs / "postgres", *self._options, **QUIETLY, **AS_OWNER)
        )
        self._stack.callback(self._process.send_signal, signal.SIGINT)  # does not wait for its clients
        eventually(self._answers, "PostgreSQL")

    def stop(self):
        self._stack.close()

    def new_database(self):
        """The URL of an empty one, for a user with no special rights. It is a schema, which is far quicker to make."""
        name = f"diary{next(self._numbers)}"
        with self._connect() as connection:
            connection.execute(f"CREATE ROLE {name} LOGIN; CREATE SCHEMA AUTHORIZATION {name}")
            connection.execute(f"GRANT CREATE ON DATABASE postgres TO {name}")
        return f"postgresql://{name}@127.0.0.1:{self.port}/postgres"

    @contextmanager
    def hung(self):
        with self._connect() as connection:
            backends = connection.execute("SELECT pid FROM pg_stat_activity WHERE usename LIKE 'diary%'").fetchall()
        processes = [self._process.pid, *(pid for (pid,) in backends)]
        _signal(processes, signal.SIGSTOP)
        try:
            yield
        finally:
            _signal(processes, signal.SIGCONT)

    def _connect(self):
        return psycopg.connect(f"postgresql://postgres@127.0.0.1:{self.port}", autocommit=True)

    def _answers(self):
        with suppress(psycopg.OperationalError), self._connect():
            return True


def _signal(processes, number):
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process, number)


@contextmanager
def postgres(durable=False):
    with TemporaryDirectory() as folder:
        if AS_OWNER:
            shutil.chown(folder, "postgres")
        server = Postgres(folder, durable)
        try:
            server.start()
            yield server
        finally:
            server.stop()
