"""Reading a tournament from a file: CSV, or the PBN, LIN and USEBIO records of bridge."""
