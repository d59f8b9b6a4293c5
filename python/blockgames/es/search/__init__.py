"""Answers for one size of game at a time, found by visiting every position."""
