models:
  - name: int_newest_accounts
    description: The number of the site's newest account, from each moment at which it rose.
