"""Learn the blind player's network for a game: from exact chances, or else by self-play.

    self_play.py   temporal differences, which any rules allow
    lessons.py     positions from real games, with the exact chance after each move
    teaching.py    fit a network to those, and measure its error on others

The same arguments give the same network on any machine. All play the deals numbered from 2^63,
which no test or benchmark uses.
"""
