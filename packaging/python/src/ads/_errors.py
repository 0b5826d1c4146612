class Error(Exception):
    """Any failure of ADS. Its text names the cause."""


class InputError(Error, ValueError):
    """An image, a mask, a choice or an output that cannot be used. Other pairs may do."""


class ModelUnavailable(Error):
    """A model is missing, and cannot be downloaded."""


class ProcessError(Error):
    """The `ads` program cannot be started, or has died. The next call starts it again."""
