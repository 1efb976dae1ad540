models:
  - name: int_newest_accounts
    description: The highest user id that had posted by each moment.
