"""Answers about questions that are not in the warehouse: their risk and their neighbours."""
