"""What no public call shows of the readers. These tests go with the code that they name."""

import json
import random
from itertools import count
from pathlib import Path

import numpy as np

from deal_d import CARDS, D, written
from elevens import GameChoice, Text, game
from elevens.cards import spelling
from elevens.cards.printouts import has_printed_cards
from elevens.reading import moves
from elevens.reading.many import open_sources


def opened(source):
    return open_sources(source, GameChoice())


def test_ranges_are_counted_and_chunked():
    source = open_sources(["1..10", "ms:1..3", D], GameChoice())
    assert source.total == 14
    assert [chunk.count for chunk in source.chunks(4)] == [4, 4, 2, 4]


def test_identity(tmp_path):
    path = written(tmp_path, "123456789")  # CRC-32's check value is of these digits
    assert opened(["1..5", Path(path)]).identity() == [["1..5", path], [[9, 0xCBF43926]]]
    sources = [[1, 2], [1, 3], range(3), range(4), [CARDS], [CARDS[::-1]], Text("1"), Text("2")]
    identities = [json.dumps(opened(source).identity()) for source in sources]
    assert len(set(identities)) == len(sources)
    assert json.dumps(opened(np.array([1, 2])).identity()) == identities[0]


def test_a_generator_has_no_total_and_no_identity():
    source = opened(count(7))
    assert (source.total, source.identity()) == (None, None)


def test_the_word_suit_makes_no_printout():
    moves = "".join(f"{number}. remove A♠ 10♠\n" for number in range(1, 25))
    assert not has_printed_cards(f"two of one suit; J-Q-K of one suit; a suit.\nCards: \n{moves}")
    assert has_printed_cards("Card(rank=1, suit='S')\n" * 3)


def test_plain_moves_are_read_as_any_others_are(monkeypatch):
    rng, texts = random.Random(0), []
    for _ in range(300):
        written = [" ".join(rng.sample([*CARDS, "K"], rng.choice([1, 1, 2, 3]))) for _ in range(3)]
        texts.append(written[0] + "".join(rng.choice([", ", "\n"]) + each for each in written[1:]))

    def read():
        return [moves.moves_in_text(text).moves(game("pyramid")) for text in texts]

    quick = read()
    assert 50 < sum(bool(moves._plain_moves(text)) for text in texts) < 250
    monkeypatch.setattr(moves, "_plain_moves", lambda _: ())
    assert quick == read()


def test_a_list_of_cards_is_scanned_as_any_text_is():
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(rng.choices([*"[],\"' ", "AS", "10♥", "h4", "5", "C"], k=7))
        if not spelling._WORDS.keys() >= set(text.upper().split()):  # which has its own short way
            assert spelling.scan(text) == list(spelling._scan_any_spelling(text)), text
