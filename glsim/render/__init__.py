"""From a draw list to pixels."""
