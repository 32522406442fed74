"""A virtual sound card, a browser and synthetic voices, for the benchmarks and the tests."""
