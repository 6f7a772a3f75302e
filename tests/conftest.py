"""Commands that run in this process get one thread for NumPy, as they do in their own."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
