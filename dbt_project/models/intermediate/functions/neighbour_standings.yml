models:
  - name: neighbour_standings
    description: Whether each of a question's neighbours stood as bad at the moment of asking.
