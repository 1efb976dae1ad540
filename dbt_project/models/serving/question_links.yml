models:
  - name: question_links
    description: The links between questions, from which a draft's possible originals are found.
