"""The table games as text."""
