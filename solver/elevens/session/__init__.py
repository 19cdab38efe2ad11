"""A game being played: its moves, undo and redo, saving, and new deals."""
