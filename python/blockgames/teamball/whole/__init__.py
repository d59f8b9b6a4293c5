"""Teamball between teams of whole players, which is a finite game."""
