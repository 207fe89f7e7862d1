"""The private web page: one seat's hand and moves on a player's own phone. Knows no game."""
