models:
  - name: text_recipe
    description: >-
      The constants that turned each field's text into terms when the model was fitted, and what the
      text measures then made of one fixed question. A scorer uses the first and checks the second.
    config: {materialized: reusable_table}
