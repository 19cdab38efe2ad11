"""A reader and a writer for each format: bytes in, entries out. Nothing here knows a path."""
