"""Where a command's independent jobs run."""
