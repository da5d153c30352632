"""One file for each revision of the schema. The last is named in `tables.py`."""
