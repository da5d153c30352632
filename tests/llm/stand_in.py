"""In place of the model's process: it does what the sentence says, or takes its last word for a service."""

import json
import sys
import time
from multiprocessing.connection import Connection

parent = Connection(int(sys.argv[1]))
_, forms = parent.recv()
parent.send("")
while True:
    form, message, deadline = parent.recv()
    if "crash" in message:
        sys.exit(1)
    if "freeze" in message:
        parent.recv()
    if "dawdle" in message:
        time.sleep(max(0, deadline - time.monotonic()) + 0.1)
    parent.send(json.dumps(dict.fromkeys(forms[form].options, "none") | {"service": message.split()[-1]}))
