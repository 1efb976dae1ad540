"""The risk model: one logistic regression on the words of a question and curves of its counts."""
