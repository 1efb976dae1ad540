models:
  - name: int_site
    description: One row, with the dump's name and the site that it is of.
