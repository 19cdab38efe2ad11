"""Onze: seven rounds of contract rummy, with jokers and red aces wild."""
