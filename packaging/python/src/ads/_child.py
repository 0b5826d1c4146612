"""One `ads serve` process, and the messages to and from it."""

import contextlib
import fcntl
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, field
from io import FileIO
from pathlib import Path
from typing import IO, Any, cast

import numpy
from numpy.typing import NDArray

from ads._errors import ProcessError


@dataclass(frozen=True)
class Message:
    """A line of JSON, and then the bytes of the arrays that it lists."""

    fields: dict[str, Any]
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)


def environment() -> dict[str, str]:
    """Ours, less what points at the Qt and the libraries of cv2, PyQt, torch or conda."""
    foreign = ("QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR", "LD_LIBRARY_PATH")
    variables = {name: value for name, value in os.environ.items() if name not in foreign}
    prefixes = {sys.prefix, sys.base_prefix} - {"/usr", "/usr/local"}
    folders = [
        folder
        for folder in os.environ.get("LD_LIBRARY_PATH", "").split(":")
        if folder
        and "-packages/" not in folder
        and not any(Path(folder).is_relative_to(prefix) for prefix in prefixes)
    ]
    return variables | ({"LD_LIBRARY_PATH": ":".join(folders)} if folders else {})


def _end(process: "subprocess.Popen[bytes]", files: Sequence[IO[bytes]]) -> None:
    # It holds nothing that is worth an orderly end, and writes its files atomically.
    process.kill()
    process.wait()
    for file in files:
        file.close()


class Child:
    """It ends when it is closed or collected. If we are killed, it sees its pipes close."""

    def __init__(self, command: Sequence[str]) -> None:
        with _no_fork:
            self._messages = tempfile.TemporaryFile(buffering=0)
            try:
                # In a session of its own, so that a terminal's Ctrl+C is for Python to act on.
                self._process = subprocess.Popen(
                    command,
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._messages,
                    env=environment(),
                    start_new_session=True,
                )
            except OSError as error:
                self._messages.close()
                raise ProcessError(f"Cannot start “{command[0]}”: {error.strerror}.") from None
            # No buffer has a lock or unsent bytes that a fork could copy.
            self._input = cast(FileIO, self._process.stdin)
            self._output = cast(FileIO, self._process.stdout)
            # The usual 64 kB would have the processes wake each other fifty times for one pair.
            with contextlib.suppress(OSError):
                for pipe in (self._input, self._output):
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
            self._unread = bytearray()
            files = (self._input, self._output, self._messages)
            self.close = weakref.finalize(self, _end, self._process, files)
            _children.add(self)

    @property
    def pid(self) -> int:
        return self._process.pid

    def is_running(self) -> bool:
        return self._process.poll() is None

    def send(self, message: Message) -> None:
        listed = [
            {"name": name, "shape": array.shape, "type": array.dtype.name}
            for name, array in message.arrays.items()
        ]
        line = json.dumps(message.fields | {"arrays": listed}).encode() + b"\n"
        # If it has died, receive() will say how.
        with contextlib.suppress(BrokenPipeError):
            for part in (memoryview(line), *(array.data for array in message.arrays.values())):
                rest = part.cast("B")
                while rest:
                    rest = rest[self._input.write(rest) :]

    def receive(self) -> Message:
        while (end := self._unread.find(b"\n")) < 0:
            more = self._output.read(1 << 16)
            if not more:
                raise self.death()
            self._unread += more
        line = self._unread[:end]
        del self._unread[: end + 1]
        try:
            fields = json.loads(line)
            listed = fields["arrays"]
        except (ValueError, TypeError, KeyError):
            said = line[:80].decode(errors="replace")
            raise ProcessError(f"The program is not ads: it answered “{said}”.") from None
        return Message(fields, {it["name"]: self._array(it["shape"], it["type"]) for it in listed})

    def _array(self, shape: list[int], dtype: str) -> NDArray[Any]:
        array = numpy.empty(shape, dtype)
        rest = array.data.cast("B")
        count = min(len(rest), len(self._unread))
        rest[:count] = self._unread[:count]
        del self._unread[:count]
        while rest := rest[count:]:
            count = self._output.readinto(rest)
            if not count:
                raise self.death()
        return array

    def death(self) -> ProcessError:
        """How it ended, with its last words."""
        status = self._process.wait()
        size = self._messages.seek(0, os.SEEK_END)
        self._messages.seek(max(0, size - 2000))
        said = self._messages.read().decode(errors="replace").strip()
        how = f"ended with status {status}"
        if status < 0:
            how = f"was ended by signal {-status} ({signal.strsignal(-status)})"
        if status == -signal.SIGKILL:
            how += ", as when memory runs out"
        return ProcessError(f"The ads process {how}." + (f" It said:\n{said}" if said else ""))

    def _disown(self) -> None:
        """In a fork, whose copies of the pipes would keep the parent's process alive."""
        self._process.returncode = 0  # Then nothing signals it, or waits for it.
        self.close.detach()
        for file in (self._input, self._output, self._messages):
            file.close()


def _after_fork() -> None:
    _no_fork.release()
    for child in _children:
        child._disown()


_children: weakref.WeakSet[Child] = weakref.WeakSet()
_no_fork = threading.Lock()  # Held while there are pipes that `_children` does not list yet.
os.register_at_fork(
    before=_no_fork.acquire, after_in_parent=_no_fork.release, after_in_child=_after_fork
)
