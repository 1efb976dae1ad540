"""The first paper's decision trees: growing, pruning, and reading them as rules."""
