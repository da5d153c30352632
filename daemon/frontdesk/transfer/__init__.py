"""Bookings to and from the files of spreadsheets and calendars."""
