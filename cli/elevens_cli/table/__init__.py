"""Text and prompts for the table games. Seats and players are shown from 1."""
