"""A made-up deal of Elevens: won in 24 moves; with its stock reversed, lost after 2 cards."""

DEAL_D = (
    "TC 4S AS QH JH AD 5H 9D JC 3S TS 7C 6D TD 2S 5D 7S 8S 9C 9H 6S 5S KD 2H 6C AC 5C KH KC JS 7D "
    "QC 3C KS QS 3H 3D 4H 4D 2C 6H 8H 8D 2D 7H AH TH 9S JD 8C QD 4C"
)
