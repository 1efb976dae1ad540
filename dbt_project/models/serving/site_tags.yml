models:
  - name: site_tags
    description: A tag that the site has or had. `uses` decides between equally near spellings.
