"""Pixels and numbers to files. Nothing here needs GL."""
