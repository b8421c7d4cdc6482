"""The failures that users can act on. Each message names the cause."""


class BadInputError(ValueError):
    """A file, an ontology or a setting cannot be used as it is."""


class InconsistentOntologyError(ValueError):
    """The ontology contradicts itself, so everything follows from it."""


class NoAnswerError(RuntimeError):
    """The input is valid, but there was no answer within the limits."""


class TimeLimitError(NoAnswerError):
    """The timeout expired."""


class MemoryLimitError(NoAnswerError):
    """The memory limit was reached."""


class JavaUnavailableError(RuntimeError):
    """No JVM can run R2O2; the message has installation instructions."""
