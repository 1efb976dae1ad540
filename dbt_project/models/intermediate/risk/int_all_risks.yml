models:
  - name: int_all_risks
    description: A recent question's risk and reasons.
