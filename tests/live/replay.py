"""A real HTTP server on loopback that plays a warehouse's dump as the API, at a chosen clock."""

import gzip
import html
import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import duckdb

DAY = 86400
HOST = "alcohol.stackexchange.com"
SITES = [
    {"site_url": "https://travel.stackexchange.com", "api_site_parameter": "travel"},
    {"site_url": "https://stackoverflow.com", "api_site_parameter": "stackoverflow"},
    {"site_url": f"https://{HOST}", "api_site_parameter": "alcohol"}
    | {"aliases": ["http://beer.stackexchange.com"]},
]
REASONS = {"duplicate": "Duplicate", "unclear": "unclear what you&#39;re asking"}
# A dump without dated votes gives its final score once a question is this old.
VOTES_TAKE = DAY
QUESTIONS = """
    select
        question_id, floor(epoch(asked_at))::bigint as asked_at, author_id, questions.title,
        questions.tags, body_html, questions.score, close_reason,
        floor(epoch(questions.closed_at))::bigint as closed_at,
        (select arg_min(text, post_history_id) from staging.stg_post_history
            where post_id = question_id and post_history_type_id = 2) as markdown,
        (select list(related_post_id) from staging.stg_post_links
            where post_id = question_id and link_type_id = 3) as originals
    from (from marts.questions where has_text order by asked_at desc limit ?) as questions
    order by asked_at, question_id
"""


def cut_dump(warehouse, share, folder):
    """Write the dump as it stood when this share of its questions was asked. Returns that time."""
    folder.mkdir(parents=True)
    dates = {"badges": "Date", "votes": "CreationDate + interval 1 day"}
    with duckdb.connect(warehouse, read_only=True) as db:
        [(cut, seconds)] = db.sql(
            f"select quantile_disc(asked_at, {share}) as cut, epoch(cut) from marts.questions"
        ).fetchall()
        for table in ("posts", "users", "votes", "badges", "post_history", "post_links"):
            rows = db.table(f"raw.{table}").filter(f"{dates.get(table, 'CreationDate')} <= '{cut}'")
            if table == "posts":
                rows = rows.select(
                    f"""* replace (
                        if(ClosedDate <= '{cut}', ClosedDate, null) as ClosedDate,
                        null::varchar as ContentLicense
                    )"""
                )
            rows.to_parquet(str(folder / f"{table}.parquet"))
    return int(seconds)


class Replay(ThreadingHTTPServer):
    """`faults` holds what the next requests meet. A callable one is run as its request arrives."""

    daemon_threads = True

    def __init__(self, warehouse, site="alcohol", newest=10**9):
        super().__init__(("127.0.0.1", 0), _Handler)
        with duckdb.connect(warehouse, read_only=True) as db:
            self.questions = db.sql(QUESTIONS, params=[newest]).to_arrow_table().to_pylist()
            users = "select user_id, floor(epoch(created_at))::bigint from staging.stg_users"
            self.joined = dict(db.sql(users).fetchall())
        self.by_id = {question["question_id"]: question for question in self.questions}
        self.site, self.clock, self.sites = site, 0, SITES
        self.quota_max = self.quota = 10_000
        self.deleted, self.changes = set(), {}
        self.faults, self.requests = deque(), []
        self.url = f"http://127.0.0.1:{self.server_port}/2.3"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)

    def handle_error(self, *_):
        """A client that is killed drops its connection."""

    def asked(self, after):
        return [q for q in self.questions if after < q["asked_at"] <= self.clock]

    def answer(self, method, query):
        if self.quota < 1:
            message = "too many requests from this IP, more requests available in 85909 seconds"
            return error(502, "throttle_violation", message)
        self.quota -= 1
        page, size = int(query.get("page", 1)), int(query.get("pagesize", 30))
        if page > 25 and "key" not in query:
            return error(403, "access_denied", "page above 25 requires access token or app key")
        name, _, ids = method.partition("/")
        if size > 100 or ids.count(";") >= 100:
            return error(400, "bad_parameter", "pagesize")
        if name in ("questions", "users") and query.get("site") != self.site:
            return error(400, "bad_parameter", f"No site found for name `{query.get('site')}`")
        found = getattr(self, f"_{name}")(ids, query)
        items = found[(page - 1) * size : page * size]
        if name == "questions":
            items = [self._item(question, query.get("filter")) for question in items]
        more = {"has_more": len(found) > page * size}
        return {"items": items, **more, "quota_max": self.quota_max, "quota_remaining": self.quota}

    def _sites(self, ids, query):
        return self.sites

    def _filters(self, ids, query):
        return [{"filter": "!made", "filter_type": "safe"}]

    def _users(self, ids, query):
        known = [int(user) for user in ids.split(";") if int(user) in self.joined]
        return [{"user_id": user, "creation_date": self.joined[user]} for user in known]

    def _questions(self, ids, query):
        wanted = filter(None, (self.by_id.get(int(each)) for each in ids.split(";"))) if ids else ()
        first = int(query.get("fromdate", 0))
        last = min(self.clock, int(query.get("todate", self.clock)))
        found = [
            question
            for question in (wanted if ids else self.questions)
            if first <= question["asked_at"] <= last and question["question_id"] not in self.deleted
        ]
        return found if query.get("order") == "asc" else found[::-1]

    def _item(self, question, chosen_filter):
        question_id, author = question["question_id"], question["author_id"]
        owner = {"user_type": "does_not_exist", "display_name": "user0"}
        if author is not None:
            owner = {
                "user_id": author,
                "user_type": "registered",
                "display_name": f"A&amp;{author}",
            }
            owner["link"] = f"https://{HOST}/users/{author}"
        is_voted_on = self.clock >= question["asked_at"] + VOTES_TAKE
        item = {
            "tags": question["tags"],
            "owner": owner,
            "view_count": 5,
            "score": (question["score"] or 0) * is_voted_on,
            "creation_date": question["asked_at"],
            "question_id": question_id,
            "link": f"https://{HOST}/questions/{question_id}",
            "title": html.escape(question["title"] or ""),
        }
        if chosen_filter:
            item["body"] = question["body_html"] or ""
            if question["markdown"]:
                item["body_markdown"] = html.escape(question["markdown"])
        if (question["closed_at"] or self.clock + 1) <= self.clock:
            reason = question["close_reason"] or "off-topic"
            item["closed_date"] = question["closed_at"]
            item["closed_reason"] = REASONS.get(reason, reason)
            if reason == "duplicate" and chosen_filter == "!made":
                originals = [{"question_id": each} for each in question["originals"] or []]
                item["closed_details"] = {"original_questions": originals}
        return item | self.changes.get(question_id, {})


def error(number, name, message):
    return {"error_id": number, "error_name": name, "error_message": message}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, replay = urlsplit(self.path), self.server
        method, query = unquote(address.path).removeprefix("/2.3/"), dict(parse_qsl(address.query))
        replay.requests.append((method, query))
        fault = replay.faults.popleft() if replay.faults else None
        fault = fault() if callable(fault) else fault
        if fault == "HTML":
            return self._send(503, b"<html>We are offline</html>", {})
        if fault == "banned":
            return self._send(429, b"error code: 1015", {"Retry-After": "300"})
        reply = fault if isinstance(fault, dict) and "error_id" in fault else None
        reply = reply or replay.answer(method, query) | (fault if isinstance(fault, dict) else {})
        body = gzip.compress(json.dumps(reply).encode(), 1)
        headers = {} if fault == "no encoding" else {"Content-Encoding": "gzip"}
        return self._send(400 if "error_id" in reply else 200, body, headers, fault == "cut")

    def _send(self, status, body, headers, is_cut=False):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if is_cut else body)

    def log_message(self, *_):
        pass
