"""The ways to define a game: by a matrix, by blocks, as a showdown or as a tree."""
