"""Plumbing that every subject uses: exact numbers, files, text tables, jobs, plots and pages."""
