"""The free text of a BML row, and the conditions that can be drafted from it."""
