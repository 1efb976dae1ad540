"""Keeps a local copy of a dump that is given as a URL."""

import filecmp
import hashlib
import json
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from askgrade.dump.layout import format_of, is_archive
from askgrade.errors import AskgradeError

_TIMEOUT_SECONDS = 60
# Each header by which a server names a version of a file, and the one that asks for a later one.
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


def is_url(dump: str) -> bool:
    return dump.lower().startswith(("http://", "https://"))


def local_copy(url: str, downloads: Path) -> Path:
    """Where the copy of `url` belongs. It keeps its name, which says the format and the site."""
    name = re.sub(r"[^\w.() -]", "_", unquote(urlsplit(url).path.rpartition("/")[2]))
    if not is_archive(name) and not format_of(name):
        raise AskgradeError(
            f"{url} does not end in the name of a dump's file. "
            "Give the address of a .7z, .zip, .xml, .csv or .parquet file."
        )
    return downloads / hashlib.sha256(url.encode()).hexdigest()[:12] / name


def refresh(url: str, downloads: Path) -> Path:
    """Fetch `url` unless the server says that the local copy is current, and return that copy.

    A download that fails leaves the earlier copy as it was.
    """
    import requests

    file = local_copy(url, downloads)
    try:
        _fetch(url, file)
    except requests.RequestException as error:
        if error.response is not None:
            answer = f"{error.response.status_code} {error.response.reason}"
            raise AskgradeError(f"{url} answered {answer}. Check the address.") from None
        raise AskgradeError(
            f"The download of {url} failed or broke off ({type(error).__name__}). Check the "
            "address and the connection and build again, or download the file and name its path."
        ) from None
    except OSError as error:
        raise AskgradeError(f"Cannot save {url} in {downloads}: {error.strerror}.") from None
    return file


def _fetch(url: str, file: Path) -> None:
    import requests
    from tqdm import tqdm

    part, version = file.with_name("part"), file.with_name("version.json")
    conditions = json.loads(version.read_text()) if file.exists() and version.exists() else {}
    with requests.get(url, headers=conditions, stream=True, timeout=_TIMEOUT_SECONDS) as reply:
        reply.raise_for_status()
        if reply.status_code == requests.codes.not_modified:
            return
        file.parent.mkdir(parents=True, exist_ok=True)
        size = int(reply.headers.get("Content-Length", 0))
        try:
            with (
                part.open("wb") as copy,
                tqdm(desc="Fetching", total=size, unit="B", unit_scale=True, disable=None) as bar,
            ):
                for chunk in reply.iter_content(1 << 20):
                    bar.update(copy.write(chunk))
            # A server may send the same file again, which must not look like a changed dump.
            if not (file.exists() and filecmp.cmp(part, file, shallow=False)):
                part.replace(file)
            known = filter(reply.headers.get, _CONDITIONS)
            part.write_text(json.dumps({_CONDITIONS[name]: reply.headers[name] for name in known}))
            part.replace(version)
        finally:
            part.unlink(missing_ok=True)
