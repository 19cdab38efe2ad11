"""Deciding deals: the compiled search, the vector scan, and the plain reference solver.

Glossary
--------
kind       Cards that no rule tells apart. In Eighteens, jacks, queens and kings are one kind.
group      Cards that may leave together.
move       Taking a group, or parking one card in the reserve. Over kinds it is a `KindMove`.
free       A group that shares no kind with another. It is taken as soon as it shows.
core       The other moves, among which the search chooses; also their kinds and cards.
dropped    A legal move that, as counting shows, no win uses.
remainder  The core cards not yet removed, showing or not.
divides    A remainder divides if it can be shared out into core groups, with no card over.
hopeful    A remainder that divides, and that this deal has not yet proved lost.
gate       How many core cards must go before a card shows.
fold       To deal out the cards once, cancelling the free groups, to find every gate.
ceiling    The cards that would be removed if every core card that shows could be taken.
pace       What all core moves have in common: so many cards, so many of them of one kind.
line       A sequence of moves.
crossing   A position in which a line has just passed a certain gate.
node       A position whose moves the search has looked at.
verdict    WON, LOST, or UNDECIDED at a limit.
lane       One deal's byte in a vector of the scan.
crowd      256 scanned deals, worked on together with a bit for each.
sweep      One pass over all of a game's positions, which finds the deals that reach each.
circuit    The steps of a sweep.

One deal, folded
----------------
Take four slots. Two kings leave together, and so do cards from ace to three that sum to six.
The kings are free, and the rest are the core. The deal is K 3 3 A K 2 K 3 K.

The first four cards show at once. The fifth shows when one card has gone, which must be a core
card: its gate is 1. It frees two kings, so the next two cards come through the same gate. Each of
the last two waits for one more core card. `fold` notes what has happened at each gate:

    gate | turns up | core cards shown | cards freed
    0    | K 3 3 A  | A 3 3            | 0
    1    | K 2 K    | A 2 3 3          | 2
    2    | 3        | A 2 3 3 3        | 2
    3    | K        | A 2 3 3 3        | 4

The search needs no more of the deal than that. A position is just the core cards taken: their
number is the gate, and no rule looks at slots. After 3+3 it is at gate 2, where A 2 3 3 3 have
shown, so A 2 3 are in the layout. Taking them passes the last gate: five core cards and four
freed ones are all nine, and the deal is won.

Where things are
----------------
`rules/compiled.py` says which shortcuts hold, and `_lookups` makes tables of that. `_fold` folds
a deal, `_search` searches it (for a win, by `_clears` and `_outwards`), and `_lines` puts the free
moves and the slots back into the line found; `_fewest` shortens a win. `engine` is the way in.

`_chunks` decides many deals, in the `ways` that suit the game. `_scan` folds them side by side, and
`_crowd` plays them (`_greedy`) or sweeps them (`_sweep`, `_circuit`), so that few are searched.
"""
