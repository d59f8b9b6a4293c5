"""Games of several moves: from the text of a file, or from a function."""
