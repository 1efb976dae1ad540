models:
  - name: raw_set_aside
    description: >-
      The rows of the dump that staging leaves out, by their position in their file, and why. Of
      rows with the same id, the last in the file is kept.
