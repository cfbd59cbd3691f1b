"""Seeing inside a running program: pause, rewind, zoom, plots, sliders and help."""
