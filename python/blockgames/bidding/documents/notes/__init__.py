"""System notes: one web page that needs nothing else, and prints well."""
