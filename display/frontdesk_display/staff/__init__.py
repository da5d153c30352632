"""The staff page, which is in page/, and what it takes to serve it."""
