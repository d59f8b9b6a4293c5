"""`python -m blockgames` is the `blockgames` command."""

from blockgames.cli import main

if __name__ == "__main__":
    main()
