"""What a command shows: its output, its errors, and the streams that carry them."""
