"""Tries each part of the box with the desk's own code, without disturbing a desk that is running."""
