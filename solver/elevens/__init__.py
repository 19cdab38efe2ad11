"""Solve and analyse Elevens and its family."""
