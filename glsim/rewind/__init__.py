"""The past of a run: its timeline, ghost, replay and inspection."""
