"""The exceptions that blockgames raises."""

__all__ = ["CertificateError", "Error", "InputError", "Notice", "SolverError", "TooLargeError"]


class Error(Exception):
    """The base of all our exceptions."""


class InputError(Error, ValueError):
    """An argument or a file is wrong. The message names the place and the cause."""


class TooLargeError(InputError):
    """The work is past a stated limit, or needs more memory than the machine has."""


class CertificateError(InputError):
    """What was offered as a solution is not one."""


class SolverError(Error):
    """The solver could not certify an answer, and so gives none."""


class Notice(UserWarning):
    """Something had to be assumed about a file, or another program will not read one."""
