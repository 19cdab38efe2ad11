"""Eleven: players take turns to capture pairs that make 11 from a shared layout."""
