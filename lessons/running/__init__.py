"""Running code that may fail or never end, and watching what it does."""
