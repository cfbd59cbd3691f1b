"""From the typed tree to lines of Python."""
