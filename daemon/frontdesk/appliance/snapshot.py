"""`python -m frontdesk.appliance.snapshot DIARY COPY`: the copy made before an upgrade, in the diary's own format.

It needs only Debian's Python: the new frontdesk would migrate the diary first, and the old one may be gone or broken.
"""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from frontdesk.files import write_private


def main(diary: Path, copy: Path) -> None:
    owner = diary.stat()
    os.setgid(owner.st_gid)  # the desk must own whatever is made here
    os.setuid(owner.st_uid)
    with closing(sqlite3.connect(diary)) as source, closing(sqlite3.connect(":memory:")) as memory:
        source.backup(memory)  # unlike serialising the file, this fails on a page that cannot be read
        write_private(copy, [memory.serialize()])


if __name__ == "__main__":
    try:
        main(*map(Path, sys.argv[1:]))
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"The diary cannot be copied: {error}")
