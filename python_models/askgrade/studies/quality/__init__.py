"""The first paper's linear quality functions, and the genetic algorithm that finds them."""
