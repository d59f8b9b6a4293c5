"""A system against the contracts that were reached at the table, both scored double dummy."""
