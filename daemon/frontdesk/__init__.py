"""A voice receptionist in a box. The model speaks, code decides."""

import os

# onnxruntime reads this when it is first imported, and nothing may leave the box unless configured.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
