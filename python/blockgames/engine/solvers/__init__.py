"""From a sequence form to an equilibrium: the guess, and the loop that restricts and admits."""
