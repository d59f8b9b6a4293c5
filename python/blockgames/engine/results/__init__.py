"""Solutions, certificates and bounds, and the files in which they are saved."""
