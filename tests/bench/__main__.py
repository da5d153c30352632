"""`make bench`: every benchmark in turn, or those named. Run it on a quiet machine."""

import subprocess
import sys
from pathlib import Path

RUNNABLE = 'if __name__ == "__main__":'
PEERS = {"pipecat_bot"}

here = Path(__file__).parent
known = [file.stem for file in sorted(here.glob("[a-z]*.py")) if RUNNABLE in file.read_text()]
failed = []
for name in sys.argv[1:] or [name for name in known if name not in PEERS]:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.bench.{name}"]).returncode:
        failed.append(name)
sys.exit(f"Did not finish: {', '.join(failed)}" if failed else 0)
