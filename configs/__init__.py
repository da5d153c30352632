"""Settings examples, language files, and the broker's and PipeWire's files."""
