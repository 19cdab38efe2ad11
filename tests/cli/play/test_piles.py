"""A pyramid and piles on a screen of 80 by 24."""

import pytest
from test_game import at_the_table, dealt

from elevens.rules.piles import STOCK
from elevens_cli.play.solitaire.board import Board
from pile_samples import PILE_GAMES


@pytest.mark.parametrize("name", PILE_GAMES)
def test_every_card_can_be_read(name):
    start = dealt(1, name)

    async def script(player):
        assert all(card.symbol in player.screen for card in (*start.layout, *start.stock[:1]))

    at_the_table(start, script)


def test_clicks_choose_open_cards_and_draw():
    async def script(player):
        board = player.app.board

        async def click(slot, below=1):
            x, y = board.spread.corners[slot]
            await player.pilot.click(Board, offset=(x + 2, y + below))

        await click(0)
        assert "4♥ is covered by A♠ and Q♠" in player.screen
        await click(24)
        await click(27)
        assert "Removed 7♥ 6♠" in player.screen
        await click(STOCK, below=board.spread.height + 1)
        assert "Drew A♣" in player.screen
        await click(STOCK)
        assert "Removed K♠" in player.screen

    at_the_table(dealt(1, "pyramid"), script)


def test_d_redeals_while_it_may():
    async def script(player):
        await player.press(*"d" * 25)
        assert "1 redeal left" in player.screen
        await player.press("u")
        assert "Took back the redeal" in player.screen
        await player.press(*"d" * 51)
        assert "no redeal is left" in player.screen

    assert len(at_the_table(dealt(1, "pyramid"), script).game.moves) == 74
