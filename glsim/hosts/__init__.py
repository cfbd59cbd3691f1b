"""The owners of an OpenGL context: a window, or none."""
