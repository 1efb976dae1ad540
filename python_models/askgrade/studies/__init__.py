"""The two papers, rerun on any site. The risk model depends on none of this."""
