"""The pure core: no I/O, clock or threads. Time and the diary come in as arguments, and effects go out as values."""
