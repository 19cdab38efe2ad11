"""The engine for games with piles, where cards cover cards and nothing is refilled.

Glossary
--------
layout     The cards laid out: a pyramid, piles, or both.
talon      The stock and the waste together. Its cards keep their order, whatever is drawn.
place      Where a card lies: a slot of the layout, or a turn in the talon. It never changes.
cursor     The place of the stock's top card. The talon before it is the waste.
time       The redeals made, and then the cursor.
open       A card of the layout on which none lies.
buries     A card buries those that cannot open until it has gone.
goal       The cards that a win must remove: the pyramid, the layout, or the whole deck.
free       A card that leaves alone and pairs with nothing, like Pyramid's king.
family     The cards of two ranks that pair with each other and have no other use, or of one such.
plan       One way to give every card of a family its partner.
doomed     A card that stays whichever plans are followed.
pairing    A plan for every family at once, as far as the goal needs them.
cancel     To remove neighbours in the talon as a pair, with hindsight.
run        A stretch of the talon that cancels away entirely.
dig        To cancel the run that lies on a card of the waste, so as to use that card.
settled    The waste as it was when the search began. It allows no hindsight.
by threes  With draws of several cards, be they two or three.
line, node, verdict   As in `elevens.search`.

One deal, planned
-----------------
Take the aces, twos and threes. An ace pairs with a two, and a three leaves alone. Six cards make a
pyramid, which is the goal, and there is no redeal:

          A♣
        2♣  2♦          stock, from the top:  2♥ A♥ 3♦ 2♠ A♠ 3♥
      3♣  A♦  3♠

The threes are free, so the search starts without them. The aces and twos are a family, with 24
plans. But A♦ buries both twos of the pyramid, and they bury A♣. So A♦ and A♣ need the stock's twos,
and 2♣ and 2♦ need its aces. That leaves 4 plans.

The search pairs A♦ with 2♥, which leaves 2 plans, and then 2♣ with A♥. For 2♦ it draws 2♠ to reach
A♠; and 2♠, now the top of the waste, takes A♣. `lines` puts back the threes and the one draw.

Had A♦ with 2♥ failed, the 2 plans that have this pair would have been dropped for good: no later
move would bring the search to try it again.

Where things are
----------------
`rules/compiled_piles.py` says which shortcuts hold. `_deal` has the encoding, `_plans` the matching
test, `_talon` the cancelling, and `_table` the positions met. `_play` has the real moves, and
`_state` what the searches share: `_most` finds a win or the most removed, `_fewest` the shortest
win, and `_harvest` what `challenges` asks about a score or a rank.

With no stock, `_pairings` finds a verdict and `_staying` the most removed without making a move, on
cards as `_turns` numbers them. They give no line, and leave to `_most` what takes them long.

`_verdict` chooses among the searches, and is the way in for compiled code. `_rivals` tries the
other moves along a win. `_searcher` compiles them all into one module, `lines` turns its answers
into moves, `why` explains a loss, and `engine` is the way in. `reference` is the plain solver.
"""
