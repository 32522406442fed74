"""All that touches the world. Private: the public surface is the `ktane-voice` command."""

import os

# The game needs the other cores, and idle BLAS threads spin. This must precede numpy's import.
for _variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")
