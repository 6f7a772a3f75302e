import os


def X(name: str, default: int) -> int:  # noqa: N802
    return int(os.environ.get("X_" + name, default))
