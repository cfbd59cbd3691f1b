"""From libclang's cursors to the typed tree, starting at main() and taking only what it reaches."""
