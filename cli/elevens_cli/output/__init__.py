"""Rows to standard output or to a file, in the format that the user asks for."""
