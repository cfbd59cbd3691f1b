"""One update: the current run, the stepper, the journal and the clock."""
