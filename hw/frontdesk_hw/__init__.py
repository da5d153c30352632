"""Microphone, speaker, echo and array."""
