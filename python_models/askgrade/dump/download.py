"""Fetches a dump that is given as a URL, once."""

import hashlib
import re
import shutil
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

from askgrade.dump.layout import format_of, is_archive
from askgrade.errors import AskgradeError

_TIMEOUT_SECONDS = 60


def is_url(dump: str) -> bool:
    return dump.lower().startswith(("http://", "https://"))


def download(url: str, downloads: Path) -> Path:
    """The local copy of `url`, which keeps its name, since that says the format and the site."""
    name = re.sub(r"[^\w.() -]", "_", unquote(urlsplit(url).path.rpartition("/")[2]))
    if not is_archive(name) and not format_of(name):
        raise AskgradeError(
            f"{url} does not end in the name of a dump's file. "
            "Give the address of a .7z, .zip, .xml, .csv or .parquet file."
        )
    file = downloads / hashlib.sha256(url.encode()).hexdigest()[:12] / name
    if not file.is_file():
        # A killed download leaves its part behind.
        shutil.rmtree(file.parent, ignore_errors=True)
        _fetch(url, file)
    return file


def _fetch(url: str, file: Path) -> None:
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(
        progressbar=sys.stderr.isatty(), chunk_size=1 << 20, timeout=_TIMEOUT_SECONDS
    )
    try:
        pooch.retrieve(url, None, fname=file.name, path=file.parent, downloader=downloader)
    except requests.RequestException as error:
        if error.response is not None:
            answer = f"{error.response.status_code} {error.response.reason}"
            raise AskgradeError(f"{url} answered {answer}. Check the address.") from None
        raise AskgradeError(
            f"The download of {url} failed or broke off ({type(error).__name__}). Check the "
            "address and the connection and build again, or download the file and name its path."
        ) from None
