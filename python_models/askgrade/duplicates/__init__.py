"""Finds the earlier questions that a question may be a duplicate of."""
