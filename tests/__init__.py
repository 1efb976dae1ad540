"""The tests. The benchmarks borrow their stand-in for the API."""
