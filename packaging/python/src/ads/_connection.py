import os
import threading
import warnings
import weakref
from collections.abc import Sequence
from typing import Any

from ads._child import Child, Message
from ads._errors import InputError, ModelUnavailable, ProcessError
from ads._progress import ProgressLine, is_watched

PROTOCOL = 1


class Connection:
    """Keeps a child for those who ask, one request at a time. A fork or a pickle gets its own."""

    def __init__(self, program: str, options: Sequence[str]) -> None:
        self.program = program
        self.options = tuple(options)
        self._forget()
        _connections.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Connection, (self.program, self.options)

    def _forget(self) -> None:
        self.lock = threading.RLock()  # To hold over requests that belong together.
        self._child: Child | None = None

    @property
    def pid(self) -> int | None:
        child = self._child
        return child.pid if child else None

    def open(self) -> Child:
        with self.lock:
            if self._child and not self._child.is_running():
                death = self._child.death()
                self.close()
                warnings.warn(f"{death}\nIt is started again.", RuntimeWarning, stacklevel=4)
            if not self._child:
                self._child = self._greeted_child()
            return self._child

    def _greeted_child(self) -> Child:
        child = Child([self.program, "serve", f"--protocol={PROTOCOL}", *self.options])
        try:
            _checked(child.receive())
        except ProcessError as error:
            child.close()
            raise ProcessError(f"Cannot use “{self.program} serve”. {error}") from None
        except BaseException:
            child.close()
            raise
        return child

    def close(self) -> None:
        with self.lock:
            child, self._child = self._child, None
            if child:
                child.close()

    def ask(self, request: Message, *, stay_open: bool = False) -> Message:
        """Without `stay_open`, a connection that was closed is so again afterwards."""
        with self.lock:
            stay_open = stay_open or self._child is not None
            child = self.open()
            answered = False
            try:
                child.send(request)
                reply = _reply_of(child)
                answered = True
            finally:
                # After Ctrl+C, this stops the work, and keeps its reply from the next request.
                if not (answered and stay_open):
                    self.close()
        if "notice" in reply.fields:
            warnings.warn(reply.fields["notice"], RuntimeWarning, stacklevel=3)
        return _checked(reply)


def _checked(reply: Message) -> Message:
    if "error" not in reply.fields:
        return reply
    kind = ModelUnavailable if reply.fields.get("kind") == "model" else InputError
    message = reply.fields["error"].partition("\nUsage: ")[0]
    raise kind(message[:1].upper() + message[1:])


def _reply_of(child: Child) -> Message:
    line = ProgressLine("Downloading a model once, MB")
    try:
        while progress := (reply := child.receive()).fields.get("downloading"):
            if is_watched():
                line(round(progress[0] / 1e6), round(progress[1] / 1e6))
    finally:
        line.close()
    return reply


def _after_fork() -> None:
    # A thread that held a lock does not exist here, and would never release it.
    for connection in _connections:
        connection._forget()


_connections: weakref.WeakSet[Connection] = weakref.WeakSet()
os.register_at_fork(after_in_child=_after_fork)
