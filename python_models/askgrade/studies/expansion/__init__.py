"""The second paper: Naive Bayes on questions that are expanded with similar earlier ones."""
