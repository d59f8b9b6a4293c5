"""BML, the Bridge Bidding Markup Language. docs/bml.md is the manual."""
