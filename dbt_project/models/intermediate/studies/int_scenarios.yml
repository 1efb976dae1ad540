models:
  - name: int_scenarios
    description: >-
      The build as it is, and the changes that a skipped study might advise: taking in the unsettled
      questions, and freeing the settings that the user chose. Each study is planned under all of
      them, so that it advises only what works. A change that would cost another study is left out.
