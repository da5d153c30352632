"""Follows the calendars that practitioners keep elsewhere, so that the desk does not book over them."""

from frontdesk.calendars.follower import Follower

__all__ = ["Follower"]
