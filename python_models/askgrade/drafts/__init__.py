"""Questions that are not in the warehouse yet: reading them and scoring them."""
