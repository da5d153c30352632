"""From the microphone's sound to the visitor's words."""
