"""What the monitor shows, the window that shows it, and the staff page."""
