models:
  - name: int_first_paper_experiments
    description: Whether the site can supply each of the first paper's experiments, and if not, why.
