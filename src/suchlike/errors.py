"""What can go wrong, named from the user's side."""


class SuchlikeError(Exception):
    """The base of every error that suchlike raises on purpose. Its message is one line."""


class DocumentError(SuchlikeError):
    """A document is missing, empty, damaged, encrypted or without text."""


class ExampleError(SuchlikeError):
    """An example is malformed, is not in the document, or cannot be learned."""


class WrapperError(SuchlikeError):
    """A wrapper file is missing, broken or from a newer version."""


class ModelError(SuchlikeError):
    """A model file is missing, broken or from a newer version, or its training data is malformed."""


class SuchlikeWarning(UserWarning):
    """A result was produced, but should be checked."""
