"""The engine for games with piles."""
