"""Benchmarks: `python -m benchmarks` from the top of the project."""
