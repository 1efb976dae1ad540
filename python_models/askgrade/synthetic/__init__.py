"""A seeded, made-up community, written as a dump in the real XML format."""
