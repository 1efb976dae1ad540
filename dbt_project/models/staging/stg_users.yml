models:
  - name: stg_users
    description: An account, as of the last day of the dump.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [user_id]}
    columns:
      - name: user_id
        data_type: bigint
        description: The user's id on this site.
      - name: account_id
        data_type: bigint
        description: The user's id across the network.
      - name: display_name
        data_type: varchar
        description: The name shown.
      - name: reputation
        data_type: bigint
        description: Reputation.
      - name: profile_views
        data_type: bigint
        description: Views of the profile.
      - name: up_votes_cast
        data_type: bigint
        description: Up votes given.
      - name: down_votes_cast
        data_type: bigint
        description: Down votes given.
      - name: age
        data_type: bigint
        description: Age in years, in old dumps.
      - name: location
        data_type: varchar
        description: The profile's location.
      - name: website_url
        data_type: varchar
        description: The profile's website.
      - name: profile_image_url
        data_type: varchar
        description: The profile's picture.
      - name: about_me
        data_type: varchar
        description: The profile's text, as HTML.
      - name: created_at
        data_type: timestamp
        description: When the account joined the site.
      - name: last_seen_at
        data_type: timestamp
        description: When it was last used.
