"""Set-your-hand games, in which two settings meet place by place."""
