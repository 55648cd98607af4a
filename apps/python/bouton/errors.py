"""The ways a call can fail. The compiled module raises these by name."""


class Error(Exception):
    """There is no answer."""


class InputError(Error, ValueError):
    """The request makes no sense. The message names the offending text."""


class LimitError(Error):
    """Time, memory or a stated size ran out. The message names the flag that raises the limit."""


class IoError(Error, OSError):
    """A file could not be read or written."""
