models:
  - name: int_expansion_documents
    description: >-
      A text that a sample needs, of its own question or of a neighbour, with or without answers.
