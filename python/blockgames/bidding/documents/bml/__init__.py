"""BML, the Bridge Bidding Markup Language. docs/bridge/bml.md is the manual."""
