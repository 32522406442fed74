"""`python -m benchmarks`: accuracy, delay and resources, beside a PocketSphinx baseline."""

import voice  # noqa: F401  (Limits BLAS to one thread, as in the product, before numpy loads.)
