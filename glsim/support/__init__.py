"""Plumbing: errors, files, signals, members and the compiled core."""
