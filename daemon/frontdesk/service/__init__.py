"""The daemon: one loop that owns the core, and the workers that keep slow things off it."""
