"""Teamball between teams that divide their strength freely."""
