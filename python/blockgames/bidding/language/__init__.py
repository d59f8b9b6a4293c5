"""The bidding language: from the text of a system to the rulebook that the Rust core runs."""
