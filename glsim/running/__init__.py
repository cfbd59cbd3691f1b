"""A run of a program: its options, its restarts and what it writes."""
