"""Puts a game's cards, events and position into words."""
