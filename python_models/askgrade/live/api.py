"""A client of the Stack Exchange API that keeps to its limits, and never repeats the key."""

import gzip
import json
import logging
import os
import re
import time
import zlib
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

import requests

from askgrade.errors import AskgradeError

ADDRESS = "https://api.stackexchange.com/2.3"
PAGE_SIZE = 100
_TIMEOUT_SECONDS = (10, 30)
# The waits before the second and later tries of one request.
RETRY_SECONDS = (1, 3, 9)
# The API bans an address that sends over 30 requests a second.
_SECONDS_BETWEEN_REQUESTS = 0.04
# Waiting for exactly the backoff has proved too short.
BACKOFF_MARGIN_SECONDS = 2
# The API says that a backoff was violated without naming a wait, even to clients that obeyed.
VIOLATION_SECONDS = 20
_LONGEST_WAIT_SECONDS = 120
_BAN_SECONDS = 600
_PASSING_ERRORS = (409, 500, 503)
_THROTTLED = 502


class ApiError(AskgradeError):
    """The API gave no usable answer. The message says when to try again."""


class RefusalError(ApiError):
    """The API will not take this request, so it is no use to send it again."""


class _PassingError(Exception):
    """A failure that may pass."""


class Api:
    """`keep_backoff` is told each time before which no request may go, for later runs to obey."""

    def __init__(self, backoff_until: float, keep_backoff: Callable[[float], None]) -> None:
        self.quota_remaining: float = float("inf")
        self.quota_max = 0
        self._address = (os.environ.get("ASKGRADE_API") or ADDRESS).rstrip("/")
        self._key = os.environ.get("ASKGRADE_API_KEY", "").strip()
        self._not_before, self._keep_backoff = backoff_until, keep_backoff
        self._session = requests.Session()
        for name in ("urllib3.connectionpool", "urllib3.connection"):
            logging.getLogger(name).addFilter(_holds_no_key)

    def get(self, method: str, **parameters: Any) -> dict[str, Any]:
        """One whole, successful reply. It has `items`."""
        if self.quota_remaining < 1:
            hint = "" if self._key else " A key in ASKGRADE_API_KEY gives a far larger one."
            raise ApiError(f"Today's quota of the API is spent. Try again in 24 hours.{hint}")
        for wait in (*RETRY_SECONDS, None):
            try:
                return self._request(method, parameters)
            except _PassingError as error:
                cause = str(error)
            if wait is not None:
                self._not_before = max(self._not_before, time.time() + wait)
        tries = len(RETRY_SECONDS) + 1
        raise ApiError(f"The API failed {tries} times: {cause}. Try again in a few minutes.")

    def _request(self, method: str, parameters: dict[str, Any]) -> dict[str, Any]:
        if (wait := self._not_before - time.time()) > _LONGEST_WAIT_SECONDS:
            raise ApiError(f"The API asked to be left alone. {_try_again(wait)}")
        time.sleep(max(0, wait))
        self._not_before = time.time() + _SECONDS_BETWEEN_REQUESTS
        try:
            response = self._session.get(
                f"{self._address}/{method}",
                params=parameters | {"key": self._key or None},
                timeout=_TIMEOUT_SECONDS,
                allow_redirects=False,
            )
        except ValueError:
            raise RefusalError("ASKGRADE_API is not an http or https address.") from None
        except requests.RequestException as error:
            # The error's own text holds the address, and with it the key.
            raise _PassingError(f"no whole reply came ({type(error).__name__})") from None
        if response.status_code == requests.codes.too_many_requests:
            after = response.headers.get("Retry-After", "")
            wait = int(after) if after.isdecimal() else _BAN_SECONDS
            raise ApiError(f"The API is turning this address away. {_try_again(wait)}")
        reply = _parsed(response.content)
        if "error_id" in reply:
            raise self._error_of(reply)
        if not response.ok or not isinstance(reply.get("items"), list):
            raise _PassingError(f"it sent HTTP {response.status_code} and no list of items")
        self.quota_remaining = reply.get("quota_remaining", self.quota_remaining)
        self.quota_max = reply.get("quota_max", self.quota_max)
        if backoff := reply.get("backoff"):
            self._back_off(backoff + BACKOFF_MARGIN_SECONDS)
        return reply

    def _error_of(self, reply: dict[str, Any]) -> Exception:
        message = str(reply.get("error_message"))
        if self._key:
            message = message.replace(self._key, "(the key)")
        if reply["error_id"] == _THROTTLED:
            if wait := re.search(r"available in (\d+) seconds", message):
                return ApiError(f"Today's quota of the API is spent. {_try_again(int(wait[1]))}")
            self._back_off(VIOLATION_SECONDS)
        elif reply["error_id"] not in _PASSING_ERRORS:
            hint = " Check ASKGRADE_API_KEY: keys expire." if "key" in message.lower() else ""
            return RefusalError(f"The API refused a request: {message!r}.{hint}")
        return _PassingError(f"it said {message!r}")

    def _back_off(self, seconds: float) -> None:
        self._not_before = time.time() + seconds
        self._keep_backoff(self._not_before)


def _parsed(content: bytes) -> dict[str, Any]:
    """The reply, or nothing if it is not a JSON object."""
    try:
        # A proxy may drop the header that says that the reply is compressed.
        reply = json.loads(gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content)
    except ValueError, OSError, EOFError, zlib.error:
        return {}
    return reply if isinstance(reply, dict) else {}


def _try_again(seconds: float) -> str:
    moment = datetime.now(UTC) + timedelta(seconds=seconds + 59)
    return f"Try again in {seconds:.0f} seconds, at {moment:%Y-%m-%d %H:%M} UTC."


def _holds_no_key(record: logging.LogRecord) -> bool:
    return "key=" not in record.getMessage()
