"""Weights in the form that the quick blind player reads."""

cimport cython

assert sizeof(Layers) == (WIDE + 2) * NARROW * sizeof(float)  # as a file of weights holds them


@cython.final
cdef class Policy:
    """`weights` is an array of floats: a worth for each feature, or else a whole network."""

    def __cinit__(self, PackedGame game not None, weights):
        cdef float[::1] floats = weights
        self.game, self.weights = game, weights
        self.c.game = &game.c
        features = 0
        for number, size in enumerate(_feature_counts(game)):
            self.c.first_feature[number] = features
            features += size
        if len(weights) == features:
            self.c.worth = &floats[0]
        elif len(weights) == network_size(game):
            self.c.layers = <Layers*>&floats[0]
            self.c.first = &floats[sizeof(Layers) // sizeof(float)]
        else:
            raise ValueError(f"{len(weights)} weights do not fit this game")


FEATURE_LEVELS = LEVELS


def network_size(PackedGame game not None):
    """How many weights a network for this game has."""
    return sizeof(Layers) // sizeof(float) + WIDE * sum(_feature_counts(game))


cdef list _feature_counts(PackedGame game):
    sizes = [(game.c.copies[kind] + 1) * (game.c.copies[kind] + 1) for kind in range(game.c.kinds)]
    return [*sizes, game.c.slots + 1, game.c.cards + 1, LEVELS, LEVELS]
