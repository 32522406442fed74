"""All that touches the world. Private: the public surface is the `ktane-voice` command."""

import os

# These must be set before the libraries load. The game needs the other cores, and idle BLAS
# threads spin. oneDNN would keep a kernel for every length of utterance, for no gain in speed.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "0")
# onnxruntime stores an id for this machine as it loads, which is before its own switch can act.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
