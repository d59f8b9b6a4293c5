"""Pai Gow tiles: the dominoes, ways of setting hands, their audits, and the trainer."""
