models:
  - name: live_scores
    description: >-
      A function of no argument. For each `month` of asking, it tells how the risks that `askgrade
      sync` gave turned out: their `roc_auc`, their `mean_risk` beside the `bad_rate`, and the
      `precision` of the flagged, with counts and intervals.
