"""The rules of a solitaire: their form, their files, and what follows from them."""
