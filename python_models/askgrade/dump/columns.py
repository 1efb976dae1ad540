"""The tables of a dump and their columns, under the dump's own names."""

from collections.abc import Iterable, Mapping
from typing import Literal

from askgrade.dump.streams import DamageError

Kind = Literal["integer", "time", "flag", "text"]


def _declare(*, integer: str, text: str = "", time: str = "", flag: str = "") -> dict[str, Kind]:
    names: dict[Kind, str] = {"integer": integer, "time": time, "flag": flag, "text": text}
    return {name: kind for kind in names for name in names[kind].split()}


TABLES = {
    "posts": _declare(
        integer="Id PostTypeId AcceptedAnswerId ParentId Score ViewCount OwnerUserId "
        "LastEditorUserId AnswerCount CommentCount FavoriteCount CloseReasonId",
        time="CreationDate DeletionDate LastEditDate LastActivityDate ClosedDate "
        "CommunityOwnedDate",
        text="Title Body Tags OwnerDisplayName LastEditorDisplayName ContentLicense",
    ),
    "users": _declare(
        integer="Id AccountId Reputation Views UpVotes DownVotes Age",
        time="CreationDate LastAccessDate",
        text="DisplayName WebsiteUrl Location AboutMe ProfileImageUrl",
    ),
    "votes": _declare(integer="Id PostId VoteTypeId UserId BountyAmount", time="CreationDate"),
    "badges": _declare(integer="Id UserId Class", time="Date", flag="TagBased", text="Name"),
    "post_history": _declare(
        integer="Id PostHistoryTypeId PostId UserId CloseReasonId",
        time="CreationDate",
        text="RevisionGUID UserDisplayName Comment Text ContentLicense",
    ),
    "post_links": _declare(integer="Id PostId RelatedPostId LinkTypeId", time="CreationDate"),
    "comments": _declare(
        integer="Id PostId Score UserId",
        time="CreationDate",
        text="Text UserDisplayName ContentLicense",
    ),
    "tags": _declare(
        integer="Id Count ExcerptPostId WikiPostId",
        flag="IsModeratorOnly IsRequired",
        text="TagName",
    ),
}


def required_columns(table: str) -> tuple[str, ...]:
    """The columns without which a row means nothing."""
    return ("Id", "PostTypeId", "CreationDate") if table == "posts" else ("Id",)


def fold(name: str) -> str:
    """Drop case, spaces and punctuation, so that `Post Type ID` and `post_type_id` are one name."""
    return "".join(filter(str.isalnum, name.casefold()))


def named_columns(header: Iterable[str], names: Mapping[str, str]) -> list[str]:
    """The column of each heading, or "" for an unknown one. `names` has folded headings as keys."""
    columns = [names.get(fold(heading), "") for heading in header]
    if twice := [name for name in names.values() if columns.count(name) > 1]:
        raise DamageError(f"it has two {twice[0]} columns. Remove or rename one")
    return columns


def table_named(name: str) -> str | None:
    """The table that a file's stem or a root element stands for."""
    return {fold(table): table for table in TABLES}.get(fold(name).removesuffix("withdeleted"))
