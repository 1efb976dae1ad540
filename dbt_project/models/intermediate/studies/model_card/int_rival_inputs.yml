models:
  - name: int_rival_inputs
    description: A settled question of the risk model, and what the second paper expands it with.
