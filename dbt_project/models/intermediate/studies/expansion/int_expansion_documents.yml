models:
  - name: int_expansion_documents
    description: A text of a sampled question or of a neighbour, with or without its answers.
