"""The options that commands about different games share."""
