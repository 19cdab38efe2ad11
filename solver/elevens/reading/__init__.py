"""From what a user gives to checked deals and positions. Each is read rightly, or refused.

    containers/     know their own syntax, and nothing of cards: they give lines, grids and trees
    cutters/        know where an entry begins and ends
    entry           fields, each with a label, rows of text and a place
    interpreter/    the only one: what an entry means in its game
    bulk/           compiled readers, for the lines that are just like one that was read

`one` and `many` are the ways in. `forms` picks a file's container and cutter, `collections` takes
Python's lists apart, and `records` runs them, with `models` for the bulk. All share `labels`, the
vocabulary, and `context`, which hears what comments and titles say.
"""
