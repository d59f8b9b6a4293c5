"""The rules of the game: boards, the numbers that lead to them, and how both are drawn."""
