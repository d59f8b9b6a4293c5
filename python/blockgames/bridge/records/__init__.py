"""Reads records of play from PBN, LIN and USEBIO.

Each format's reader yields PBN's tags, and `record` makes a `Record` from those.
"""
