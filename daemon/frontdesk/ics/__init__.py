"""ICS calendars, as both importing and following read them."""
