"""The syntax of BML: from the lines of a file to tables of nested rows."""
