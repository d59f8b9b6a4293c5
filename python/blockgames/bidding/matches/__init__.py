"""Matches between two systems, which bid the same deals and are scored double dummy."""
