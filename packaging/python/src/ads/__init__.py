"""Explains how the objects in two images differ: in pose, shape and appearance.

    result = ads.Comparer().compare(source, target)

The method runs in the `ads` program, so this package needs only NumPy.
"""

from ads._comparer import Comparer
from ads._errors import Error, InputError, ModelUnavailable, ProcessError
from ads._inspector import Escapes, Inspector, Verdict
from ads._result import Finding, Result

__all__ = [
    "Comparer",
    "Error",
    "Escapes",
    "Finding",
    "InputError",
    "Inspector",
    "ModelUnavailable",
    "ProcessError",
    "Result",
    "Verdict",
]
