models:
  - name: workload_cutoffs
    description: >-
      A function of the name of a table of risks, a workload and a first date. For each `day` from
      then on, it gives the `cutoff` that let through that many questions a day in the 14 days up to
      its end. It rests on no outcome.
