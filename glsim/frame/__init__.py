"""One update: the current run, the stepper, plots, sliders and the clock."""
