"""The jm Game2D framework in Python."""
