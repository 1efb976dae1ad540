"""A question's possible originals, and the evidence for each.

Moderators reuse a few originals, which are often worded unlike their duplicates. So the candidates
are the similar earlier questions, and whatever the questions with a like title already link to.
With an encoder, likeness in meaning finds more of both kinds.
The constants were chosen on a time split inside `train`.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from askgrade.arrays import Floats, Integers, places_in_runs
from askgrade.duplicates.links import MENTION_WEIGHT, Links
from askgrade.duplicates.meaning import Meaning
from askgrade.search.index import SearchIndex
from askgrade.search.rankings import Numbers
from askgrade.search.titles import stored_titles, written_titles

_MOST_CANDIDATES = 50
_MOST_BY_MEANING = 50
# A like title votes for its link's target with its cosine to this power, so close ones decide.
_POWER = 3
_LEAST_SUPPORT = 0.01
_LATELY = np.timedelta64(180, "D")


@dataclass(frozen=True)
class Candidates:
    """Pairs of a query and an earlier question, in order of query. `evidence` describes each."""

    query: Integers
    question_id: Integers
    evidence: dict[str, Floats]
    # For each query, the evidence that it repeats any earlier question.
    overall: dict[str, Floats]


def find_candidates(
    index: SearchIndex, links: Links, questions: pa.Table, neighbours: pa.Table
) -> Candidates:
    """The candidates of a few `questions` (title, asked_at), given what the searcher found.

    If the links have embeddings, each question needs its `embedding` and `nearest_ids` too.
    """
    asked_at = questions["asked_at"].to_numpy()
    titles, spans = written_titles(index, questions["title"].to_pylist()), links.before(asked_at)
    voter, link, cosine = links.matching(titles, spans)
    searched = neighbours["query"].to_numpy()
    found = index.locate(neighbours["similar_question_id"].to_numpy())
    listed = np.r_[searched, voter] * len(index) + np.r_[found, links.targets[link]]
    if meaning := links.embeddings and Meaning(index, links, questions, spans):
        listed = np.r_[listed, meaning.queries * len(index) + meaning.positions]
    pairs, places = np.unique(listed, return_inverse=True)
    query, position = np.divmod(pairs, len(index))
    of_neighbour, of_link, of_meaning = np.split(places, np.cumsum([len(searched), len(voter)]))

    def votes(weights: Numbers) -> Numbers:
        return np.bincount(of_link, cosine**_POWER * weights, len(pairs))

    def largest(values: Floats, queries: Integers) -> Floats:
        maxima = np.zeros(len(questions))
        np.maximum.at(maxima, queries, values)
        return maxima

    by_duplicates, by_mentions = votes(links.is_duplicate[link]), votes(links.is_mention[link])
    search_score, similarity = np.zeros(len(pairs)), neighbours["similarity"].to_numpy()
    search_score[of_neighbour] = similarity / largest(similarity, searched)[searched].clip(1e-4)

    def best(count: int, first_by: Numbers, then_by: Numbers) -> Integers:
        order = np.lexsort((-then_by, -first_by, query))
        return np.sort(order[places_in_runs(query[order]) < count])

    kept = best(_MOST_CANDIDATES, search_score, votes(links.weights[link]))
    by_meaning = {}
    if meaning:
        is_nearest = np.bincount(of_meaning, meaning.is_nearest, len(pairs))
        meaning_votes = np.bincount(of_meaning, meaning.votes, len(pairs))
        kept = np.union1d(kept, best(_MOST_BY_MEANING, is_nearest, meaning_votes))
        by_meaning = meaning.evidence(query[kept], position[kept], meaning_votes[kept])
    query, position, search_score = query[kept], position[kept], search_score[kept]
    by_duplicates, by_mentions = by_duplicates[kept], by_mentions[kept]

    own = titles[query].multiply(stored_titles(index, position)).sum(axis=1).astype(np.float64)
    support = own**_POWER + by_duplicates + MENTION_WEIGHT * by_mentions + _LEAST_SUPPORT
    ever, lately = spans.take(query), links.before(asked_at, _LATELY).take(query)
    mentions = links.mentions_of(position, ever)
    is_repeat = links.originals_of(position, ever) > 0
    age = (asked_at[query] - index.asked_at[position]) / np.timedelta64(1, "D")
    evidence = {
        "title_cosine": own,
        "search_score": search_score,
        "support": np.log(support),
        "rival_support": np.log(np.bincount(query, support)[query]),
        "mention_cosine": (by_mentions / (mentions + 1)) ** (1 / _POWER),
        "mentions": np.log1p(mentions),
        "recent_mentions": np.log1p(links.mentions_of(position, lately)),
        "duplicates": np.log1p(links.duplicates_of(position, ever)),
        "is_duplicate": is_repeat.astype(np.float64),
        "age": np.log1p(age),
    }
    overall = {
        "closest_title": largest(own, query),
        "best_support": largest(support, query),
        "duplicate_votes": np.bincount(query, by_duplicates, len(questions)).astype(np.float64),
        "duplicate_share": np.bincount(query, by_duplicates, len(questions))
        / (np.bincount(query, support, len(questions)) + _LEAST_SUPPORT),
    }
    return Candidates(query, index.question_ids[position], evidence | by_meaning, overall)
