"""Times each heavy stage beside the plain use of the same libraries."""
