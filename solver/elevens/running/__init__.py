"""Threads, clusters, checkpoints, whole-file writes and progress. It knows nothing of cards."""
