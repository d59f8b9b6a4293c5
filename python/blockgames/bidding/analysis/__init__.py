"""What is asked of one system: its faults, its meanings, and deals and problems that fit it."""
