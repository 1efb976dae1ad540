"""The optional text encoder. Its libraries are imported only by a build that has one."""
