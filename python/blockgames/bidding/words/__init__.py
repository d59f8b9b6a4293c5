"""Exact sets of hands, described in the words of bridge players."""
