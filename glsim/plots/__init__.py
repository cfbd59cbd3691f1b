"""Curves, histograms and sliders, as data."""
