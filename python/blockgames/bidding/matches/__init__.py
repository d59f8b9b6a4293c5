"""Matches of a system against another, or against the table. They are scored double dummy."""
