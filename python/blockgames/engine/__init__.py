"""The engine: two-player games in sequence form, solved exactly and certified."""
