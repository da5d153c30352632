"""The visit machine: what the visitor wants, what is still missing, and whether anything may be written."""
