"""The real ending, bounded by a relaxed game on one side and by a legal defence on the other."""
