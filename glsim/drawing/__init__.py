"""The jm drawing calls. They record into a draw list and never touch OpenGL."""
