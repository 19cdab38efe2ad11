"""Learned networks, one file for each structure of rules. `tools.learn_weights` makes them."""
