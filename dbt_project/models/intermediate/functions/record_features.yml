models:
  - name: record_features
    description: >-
      The half of the risk's features that the site's past gives. It reads no text, so a scorer can
      look it up while it measures the text.
