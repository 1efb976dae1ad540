models:
  - name: release
    description: >-
      One row that describes this schema: the `version` of its layout, and a `snapshot_id` that is
      new whenever anything in it is. Its hook copies the functions that scoring calls.
