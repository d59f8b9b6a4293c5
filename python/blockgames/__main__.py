"""`python -m blockgames` is the `blockgames` command."""

from _blockgames_command import main

if __name__ == "__main__":
    main()
