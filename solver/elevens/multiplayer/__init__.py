"""The table games: Two Player Block Eleven, Eleven, Eleven up and Onze."""
