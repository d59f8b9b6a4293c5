"""A system as people read it: a web page of notes, and BML in both directions."""
