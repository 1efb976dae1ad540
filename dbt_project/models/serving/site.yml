models:
  - name: site
    description: >-
      One row, with what `askgrade sync` needs to know of the site. Its `landmarks` are the ids and
      times of the dump's first questions, by which the journal and the API's site are recognised.
