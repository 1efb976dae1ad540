models:
  - name: int_dump_extent
    description: >-
      One row: where the dump ends, and which parts of a synced question are kept. A part that the
      whole dump lacks is left out, or the model would take having it for a sign of being recent.
