"""Measures of text that SQL cannot take: Markdown, terms, readability and entropy."""
