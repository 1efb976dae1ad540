models:
  - name: int_risk_texts
    description: A question's text as the risk reads it, which is without its empty code blocks.
