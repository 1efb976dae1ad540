models:
  - name: int_first_paper_experiments
    description: >-
      An experiment of the first paper: how it runs on this site, or why it cannot and what would
      let it.
