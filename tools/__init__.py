"""What keeps the docs true: the generated reference, and the code blocks that tests run."""
