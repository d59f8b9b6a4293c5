"""Families of safe positions, which win at many sizes: their proof, play and discovery."""
