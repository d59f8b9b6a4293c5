"""Pai Gow Poker with the full deck. Each job is a whole command, from the start of Python."""
