"""The risk model: one logistic regression on a question's words and its numeric features."""
