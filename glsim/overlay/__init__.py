"""Plots and sliders, drawn over a frame, in a window or without one."""
