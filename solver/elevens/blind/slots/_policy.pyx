"""Weights in the form that the blind player reads."""

cimport cython
from libc.string cimport memcpy

from array import array


cdef extern from "layers_widths.h":
    LayerLoops layer_loops_within(int lanes)


FEATURE_LEVELS = LEVELS


@cython.final
cdef class Policy:
    """`weights` is a worth for each feature, or else a whole network with so many `units`.

    `lanes` narrows the vectors, so that tests can compare the widths.
    """

    def __cinit__(self, PackedGame game not None, const float[::1] weights, units=None, lanes=16):
        self.game, self.size = game, len(weights)
        self.c.game, self.c.loops = &game.c, layer_loops_within(lanes)
        features = 0
        for number, count in enumerate(feature_counts(game)):
            self.c.first_feature[number] = features
            features += count
        if units and any([n % WIDTH_STEP or not 0 < n <= MOST_UNITS for n in units]):
            raise ValueError(f"a layer's units must be {WIDTH_STEP} to {MOST_UNITS}, in such steps")
        if self.size != (network_size(game, units) if units else features):
            raise ValueError(f"{self.size} weights do not fit this game")
        self.memory = bytearray(self.size * sizeof(float) + 64)
        memcpy(aligned_floats(self.memory), &weights[0], self.size * sizeof(float))
        if units:
            self.c.layers = layers_at(aligned_floats(self.memory), units[0], units[1])
        else:
            self.c.worth = aligned_floats(self.memory)

    @property
    def units(self):
        """Those of the wide layer and of the narrow one."""
        return self.c.layers.wide, self.c.layers.narrow

    @property
    def weights(self):
        """A copy of them, as learning has left them."""
        return array("f", (<char*>aligned_floats(self.memory))[:self.size * sizeof(float)])


def network_size(PackedGame game not None, units):
    """How many weights a network for this game has."""
    wide, narrow = units
    return (wide + 2) * narrow + wide * sum(feature_counts(game))


def feature_counts(PackedGame game not None):
    """How many features there are for each kind, and then for each total."""
    sizes = [(game.c.copies[kind] + 1) * (game.c.copies[kind] + 1) for kind in range(game.c.kinds)]
    return [*sizes, game.c.slots + 1, game.c.cards + 1, LEVELS, LEVELS]
