"""Finds the name under which the API knows a warehouse's site."""

from itertools import count
from urllib.parse import urlsplit

from askgrade.errors import AskgradeError
from askgrade.live.api import PAGE_SIZE, Api, RefusalError
from askgrade.live.journal import Journal
from askgrade.live.site import Site

_FIELDS = "question.body;question.body_markdown;question.closed_details;question.migrated_to"
_DETAILS = "closed_details.original_questions;original_question.question_id"
# The default fields with both bodies, which is all but the originals of duplicates.
_KNOWN_FILTER = "!9Z(-wwK0y"
_NAME_IT = "Name its host, as in `askgrade build --set site=travel.stackexchange.com`."


def api_parameters(site: Site, journal: Journal, api: Api) -> dict[str, str]:
    """The `site` and the `filter` of a request for questions. They are looked up only once."""
    if journal.site("api_name") is None or journal.site("name") != site.name:
        name = _api_name(site, api)
        _check_landmarks(site, name, api)
        journal.update_site(name=site.name, api_name=name, api_filter=_create_filter(api))
    return {"site": journal.site("api_name"), "filter": journal.site("api_filter")}


def _api_name(site: Site, api: Api) -> str:
    wanted = {_host_key(site.name), _host_key(f"{site.name}.stackexchange.com")}
    for page in count(1):
        reply = api.get("sites", page=page, pagesize=PAGE_SIZE)
        for listed in reply["items"]:
            hosts = map(_host_key, [listed["site_url"], *listed.get("aliases", [])])
            if listed["api_site_parameter"] == site.name or wanted.intersection(hosts):
                return str(listed["api_site_parameter"])
        if not reply.get("has_more") or not reply["items"]:
            break
    if site.is_named_by_user or site.site_url:
        return site.name
    raise AskgradeError(f"The API has no site named {site.name}. {_NAME_IT}")


def _host_key(address: str) -> tuple[str, ...]:
    """A host's parts in no order, since meta.beer.stackexchange.com is now beer.meta."""
    return tuple(sorted((urlsplit(address).hostname or address.lower()).split(".")))


def _check_landmarks(site: Site, name: str, api: Api) -> None:
    """Refuse a name under which the dump's own questions were asked on other days."""
    times = {landmark[0]: landmark[1] for landmark in site.landmarks}
    method = f"questions/{';'.join(map(str, times))}" if times else "questions"
    try:
        found = api.get(method, site=name, pagesize=PAGE_SIZE)["items"]
    except RefusalError as error:
        raise AskgradeError(f"{error} If the site is not {name}: {_NAME_IT}") from None
    shared = [item for item in found if item["question_id"] in times]
    others = [i for i in shared if abs(i["creation_date"] - times[i["question_id"]]) > 86400]
    if len(others) > len(shared) / 2:
        raise AskgradeError(f"The dump's questions are not those of the site {name}. {_NAME_IT}")


def _create_filter(api: Api) -> str:
    try:
        reply = api.get("filters/create", include=f"{_FIELDS};{_DETAILS}", unsafe="false")
    except RefusalError:
        return _KNOWN_FILTER
    return str(reply["items"][0]["filter"])
