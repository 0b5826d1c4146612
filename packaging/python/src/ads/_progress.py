import sys
import time


def is_watched() -> bool:
    """Whether standard error is a terminal or a notebook, where a line can be redrawn."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class ProgressLine:
    """A count with the time left, redrawn on standard error."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._start = time.monotonic()
        self._shown_at: float | None = None

    def __call__(self, done: int, total: int | None) -> None:
        now = time.monotonic()
        if self._shown_at is not None and now - self._shown_at < 0.1 and done != total:
            return
        self._shown_at = now
        text = f"{self._label}: {done}" + (f" of {total}" if total else "")
        if total and 0 < done < total:
            minutes, seconds = divmod(round((now - self._start) * (total / done - 1)), 60)
            text += f", {minutes}:{seconds:02} left"
        print(f"\r{text:<60}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._shown_at is not None:
            print(file=sys.stderr)
