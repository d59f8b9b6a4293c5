"""What a game is to the engine: its sequence form, payoff operator, plans and strategies."""
