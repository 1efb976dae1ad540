"""A question to be scored, and the report of a record that could not be read as one."""

import re
from dataclasses import dataclass
from datetime import datetime

from askgrade.errors import AskgradeError

# Stack Exchange itself allows a title of 150 characters, a body of 30,000 and 5 tags of 35.
MAX_TITLE_CHARACTERS = 1_000
MAX_BODY_CHARACTERS = 200_000
MAX_TAGS = 50
MAX_TAG_CHARACTERS = 100
MAX_REFERENCE_CHARACTERS = 2_000
MAX_NESTING = 500

_TOO_DEEP = re.compile(
    rf"(?<![^\r\n])\ufeff?[ \t]*+(?:>[ \t]*+|(?:[-+*]|\d{{1,9}}[.)])[ \t]++){{{MAX_NESTING + 1}}}"
)


@dataclass(frozen=True)
class AuthorNews:
    """What a sync has learnt of an author since the last build: when they joined, and asked."""

    joined_at: datetime | None = None
    asked_since: int = 0
    last_asked_at: datetime | None = None


@dataclass(frozen=True)
class Draft:
    """A question that is not in the warehouse. Making an invalid one raises AskgradeError.

    `body` is Markdown unless `is_html`. `asked_at` is naive UTC, and None means after the whole
    dump. `id` and `link` are the caller's own, and are only handed back.
    """

    title: str
    body: str = ""
    tags: tuple[str, ...] = ()
    author_id: int | None = None
    asked_at: datetime | None = None
    is_html: bool = False
    id: str | int | None = None
    link: str | None = None
    author_news: AuthorNews = AuthorNews()

    def __post_init__(self) -> None:
        _check_text("title", self.title, MAX_TITLE_CHARACTERS)
        _check_text("body", self.body, MAX_BODY_CHARACTERS)
        if not self.title.strip() and not self.body.strip():
            raise AskgradeError("A draft needs a title or a body.")
        if not self.is_html and _TOO_DEEP.search(self.body):
            raise AskgradeError(
                f"The body nests quotes or lists over {MAX_NESTING} deep, which is the limit."
            )
        self._check_tags()
        if self.author_id is not None and not _is_id(self.author_id):
            raise AskgradeError("The author_id must be a user's id, a whole number.")
        self._check_time()
        if self.id is not None and not _is_id(self.id):
            _check_text("id", self.id, MAX_REFERENCE_CHARACTERS)
        if self.link is not None:
            _check_text("link", self.link, MAX_REFERENCE_CHARACTERS)

    def _check_tags(self) -> None:
        if not isinstance(self.tags, tuple | list):
            raise AskgradeError('The tags must be a list, such as ("python", "pandas").')
        if len(self.tags) > MAX_TAGS:
            raise AskgradeError(f"The draft has {len(self.tags):,} tags; the limit is {MAX_TAGS}.")
        for tag in self.tags:
            _check_text("tag", tag, MAX_TAG_CHARACTERS)
        object.__setattr__(self, "tags", tuple(self.tags))

    def _check_time(self) -> None:
        if self.asked_at is None:
            return
        if not isinstance(self.asked_at, datetime):
            raise AskgradeError("The asked_at must be a date and time.")
        if (offset := self.asked_at.utcoffset()) is not None:
            object.__setattr__(self, "asked_at", self.asked_at.replace(tzinfo=None) - offset)


@dataclass(frozen=True)
class BadRecord:
    """Why the record that starts on `line` of its file is not a draft."""

    line: int
    error: str


def parse_tags(text: str) -> tuple[str, ...]:
    """Read `a,b`, `a b`, `<a><b>`, `|a|b|` or `['a', 'b']` as distinct lower-case tags."""
    return tuple(dict.fromkeys(re.findall(r"""[^\s,;|<>\[\]"']+""", text.lower())))


def _is_id(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and abs(value) < 2**63


def _check_text(name: str, value: object, limit: int) -> None:
    if not isinstance(value, str):
        raise AskgradeError(f"The {name} must be text, not {type(value).__name__}.")
    if len(value) > limit:
        raise AskgradeError(f"The {name} has {len(value):,} characters; the limit is {limit:,}.")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise AskgradeError(f"The {name} is not valid Unicode text. Save it as UTF-8.") from None
