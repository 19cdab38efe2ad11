"""Where deals come from: deal numbers, and a reader for each form of input."""
