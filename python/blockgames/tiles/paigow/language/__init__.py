"""Ways of setting hands in words: the `.way` language of docs/casinos/pai-gow-ways.md."""
