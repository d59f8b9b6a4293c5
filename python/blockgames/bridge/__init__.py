"""The cards and rules of bridge, for the subjects that need them."""
