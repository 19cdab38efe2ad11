"""Eleven up, with two dice, and Paschen, with three."""
