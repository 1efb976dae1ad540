models:
  - name: int_test_risks
    description: A test question's prediction by one method, and its outcome.
