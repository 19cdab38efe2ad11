"""Deciding deals: the compiled search, the vector scan, and the plain reference solver."""
