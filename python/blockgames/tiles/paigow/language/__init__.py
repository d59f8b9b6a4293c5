"""Ways of setting hands in words: the `.way` language, which docs/pai-gow-ways.md describes."""
