"""The local model's process. Its first message is why it cannot load, and empty when it has."""

import os
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

NICENESS = 10  # hearing and speaking come first


def serve(parent: Connection) -> None:
    folder, forms = parent.recv()
    try:
        from frontdesk.llm.filler import Filler, load

        loaded = load(folder)
        fillers = [Filler(*loaded, form) for form in forms]
    except Exception as error:  # a missing package, damaged weights, too little memory: they share no narrower base
        parent.send(f"{type(error).__name__}: {error}".splitlines()[0])
        return
    parent.send("")
    while True:
        form, message, deadline = parent.recv()
        try:
            parent.send(fillers[form].fill(message, deadline))
        except TimeoutError:
            parent.send("")


if __name__ == "__main__":
    os.nice(NICENESS)
    with suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])))
