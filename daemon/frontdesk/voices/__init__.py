"""The voices that say the desk's replies."""
