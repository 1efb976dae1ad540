"""Finds the earlier questions that are most like a given one."""
