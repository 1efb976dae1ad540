"""Keeps users' text as text: on a terminal, in Markdown and in LaTeX."""

import re

# Whatever could start markup, a mention or a bare link. An underscore within a word starts nothing.
_MARKDOWN = re.compile(r"([\\`*\[\]<>|~&$#!@]|(?<![^\W_])_|_(?![^\W_])|(?<=\w):(?=/))")
# LaTeX's default fonts would print other signs for `<`, `>` and `|`, and after the end of a row a
# bracket or a star would be read as its argument. The escaping of pandas leaves those out.
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def one_line(text: str) -> str:
    """The text without line breaks or a terminal's control codes."""
    return "".join(char if char.isprintable() else " " for char in text)


def escape_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\1", text)


def escape_latex(text: str) -> str:
    return text.translate(_LATEX)
