"""Reasons are true and readable, advice fits and helps, and junk earns nothing."""

import math
import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from askgrade.drafts.records import Draft
from askgrade.risk import advice
from askgrade.scoring.score import score_drafts
from tests.building import rows, value

# Each piece of mechanical advice as an author would follow it, on the title or on the prose.
TITLE_FIXES = {
    "Start the title with a capital.": lambda text: text[0].upper() + text[1:],
    "End the title with a question mark.": lambda text: text.rstrip(".! ") + "?",
    "Write the title in ordinary letters.": str.capitalize,
}
PROSE_FIXES = {
    "Start the body with a capital.": lambda text: text[0].upper() + text[1:],
    "Write the pronoun I as a capital.": lambda text: re.sub(r"(^|\s)i([ '])", r"\1I\2", text),
    "Start each sentence with a capital.": lambda text: re.sub(
        r"(?<=[a-z]{2}[.?!]) +[a-z]", lambda match: match[0].upper(), text
    ),
    "Replace the exclamation marks with full stops.": lambda text: re.sub("!+", ".", text),
    "End sentences with one full stop.": lambda text: re.sub(r"\.\.+", ".", text),
    "Remove the spaces before punctuation.": lambda text: re.sub(
        r" +([,?!.])(\s|$)", r"\1\2", text
    ),
    "Put a space after each comma.": lambda text: re.sub(r",(?=[a-zA-Z])", ", ", text),
}
OPINION = Draft("which database should i learn,Oracle or SQL?", "I am a student.", ("sql",))


def followed(draft, advice):
    if advice in TITLE_FIXES:
        return replace(draft, title=TITLE_FIXES[advice](draft.title))
    return replace(draft, body=PROSE_FIXES[advice](draft.body))


def follow_all_mechanical_advice(drafts, warehouse):
    """Each draft, the same after one piece of its advice, and the scores of both."""
    cases = [
        (draft, followed(draft, reason["advice"]), score)
        for draft, score in zip(drafts, score_drafts(drafts, warehouse), strict=True)
        for reason in score["reasons"]
        if reason["advice"] in TITLE_FIXES | PROSE_FIXES
    ]
    after = score_drafts([mended for _, mended, _ in cases], warehouse)
    return [(*case, score) for case, score in zip(cases, after, strict=True)]


def assert_advice_helps(cases):
    for draft, mended, before, after in cases:
        assert mended != draft
        assert after["risk"] <= before["risk"], (draft, mended)


def advice_of(score):
    return " ".join(reason["advice"] or "" for reason in score["reasons"])


WORDS = ["how", "do", "i", "sort", "list", "3", "jQuery", "HELP", "it", "fails", "python", "why"]
GAPS = [" "] * 12 + [",", " , ", ". ", "!! ", "... ", " ? "]


@pytest.mark.parametrize("name", ["so-2012", "so-2018"])
def test_mechanical_advice_changes_any_text_and_never_raises_its_risk(real_warehouse, name):
    random = Random(0)

    def sloppy(most_words):
        words = random.choices(WORDS, k=random.randint(3, most_words))
        return "".join(word + random.choice(GAPS) for word in words).strip()

    drafts = [Draft(sloppy(12), sloppy(60)) for _ in range(500)]
    cases = follow_all_mechanical_advice(drafts, real_warehouse(name))
    assert len(cases) > 50
    assert_advice_helps(cases)


@pytest.mark.parametrize("name", ["so-2012", "so-2018", "travel-2017-08"])
def test_mechanical_advice_helps_real_questions(real_warehouse, name):
    questions = rows(
        real_warehouse(name),
        """select title, prose, tags, author_id, asked_at from intermediate.int_question_text
        where code = '' and not regexp_matches(prose, '[<>`*_&\\[]|    ')
        order by asked_at desc limit 1500""",
    )
    cases = follow_all_mechanical_advice([Draft(*row) for row in questions], real_warehouse(name))
    assert len(cases) > 20
    assert_advice_helps(cases)


def test_a_title_is_told_to_start_with_a_capital_only_if_it_could(real_warehouse):
    travel = real_warehouse("travel-2017-08")
    titles = value(
        travel,
        """select list(title) from marts.question_reasons join marts.questions using (question_id)
        where advice like '%capital%'""",
    )
    assert len(titles) > 100
    assert all(title[0].islower() for title in titles)
    digit, word = score_drafts(
        [Draft(f"{start} months overstayed in Armenia") for start in ("3", "Three")], travel
    )
    assert "capital" not in advice_of(digit)
    assert digit["risk"] == pytest.approx(word["risk"], abs=0.08)


def test_only_a_fault_with_no_code_is_asked_for_an_example(real_warehouse):
    fault = Draft("Program crashes", "My program crashes and I get an error. Why?", ("java",))
    shown = replace(fault, body=f"{fault.body}\n\n    int x = 1 / 0;\n")
    scores = score_drafts([OPINION, fault, shown], real_warehouse("so-2018"))
    assert ["example" in advice_of(score) for score in scores] == [False, True, False]
    assert "facts can settle" in advice_of(scores[0])


def test_advice_follows_the_kind_of_problem(real_warehouse):
    elsewhere = Draft("Ubuntu laptop will not boot", "It hangs after an update.", ("ubuntu",))
    books = Draft("Books on Haskell", "Please share books and tutorials.", ("haskell", "books"))
    poll, off_topic = score_drafts([books, elsewhere], real_warehouse("so-2012"))
    assert poll["problems"][0]["problem"] == "not constructive"
    assert off_topic["problems"][0]["problem"] == "off-topic"
    assert "facts can settle" in advice_of(poll)
    assert "on topic" in advice_of(off_topic)
    assert "more detail" not in advice_of(off_topic) + advice_of(poll)


@pytest.mark.parametrize("name", ["so-2018", "travel-2017-08"])
def test_reasons_have_no_jargon_and_quote_only_the_questions_own_content_words(
    real_warehouse, name
):
    found = rows(
        real_warehouse(name),
        """select reason, phrases, concat_ws(' ', title, prose, code)
        from marts.question_reasons join intermediate.int_risk_inputs using (question_id)""",
    )
    assert sum(len(phrases) for _, phrases, _ in found) > 5000
    for reason, phrases, text in found:
        unquoted = re.sub(r'".*"', "", reason)
        assert not re.search(r"\d\.\d|%|entropy|SMOG|Flesch|Liau|fog|index|score", unquoted), reason
        for phrase in phrases:
            assert phrase in text
            assert f'"{phrase}"' in reason
            assert ENGLISH_STOP_WORDS.isdisjoint(phrase.lower().split())


def test_a_count_of_bad_similar_questions_is_that_of_the_list_beside_it(real_warehouse):
    travel = real_warehouse("travel-2017-08")
    stored = rows(travel, "select title, asked_at from marts.questions order by 2 desc limit 300")
    stated = []
    for score in score_drafts([Draft(title, asked_at=at) for title, at in stored], travel):
        listed = sum(bool(similar["is_bad"]) for similar in score["similar"])
        for reason in score["reasons"]:
            if reason["topic"] == "bad_neighbours":
                stated.append(word := reason["reason"].split()[0])
                count = {"no": 0, "one": 1, "some": max(listed, 2)}.get(word, word)
                assert int(count) == listed
    assert len(set(stated)) > 3


def test_a_questions_parts_add_up_to_its_risk_and_hold_its_reasons(db):
    sums = db.sql(
        """select any_value(risk), sum(effect) from marts.question_risk
        join marts.question_parts using (question_id) group by question_id"""
    ).fetchall()
    assert [1 / (1 + math.exp(-total)) for _, total in sums] == pytest.approx(
        [risk for risk, _ in sums], abs=0.001
    )
    strays = db.sql(
        """from marts.question_reasons as reasons left join marts.question_parts as parts
        using (question_id, topic) where coalesce(abs(reasons.effect - parts.effect), 1) > 0.0002"""
    )
    assert strays.fetchall() == []


PLAIN = Draft("How do I sort a list?", "It fails.\n\nWhat is wrong?", ("sql",))


def test_an_unknown_tag_is_named_with_the_nearest_and_earns_nothing(synthetic_warehouse):
    without, junk = score_drafts(
        [PLAIN, replace(PLAIN, tags=("pyhton", "sql", "zzzzqq"))], synthetic_warehouse
    )
    assert junk["unknown_tags"] == [
        {"tag": "pyhton", "nearest": "python"},
        {"tag": "zzzzqq", "nearest": None},
    ]
    assert junk | {"unknown_tags": []} == without


@pytest.mark.parametrize(
    "block", ["```\n```", "```js\n \n```", "    x", "```\n<\n```", "<pre></pre>"]
)
def test_a_code_block_of_one_character_at_most_earns_nothing(synthetic_warehouse, block):
    padded = replace(PLAIN, body=PLAIN.body.replace("\n\n", f"\n\n{block}\n\n"))
    real = replace(PLAIN, body=f"{PLAIN.body}\n\n    sort(x)")
    without, junk, shown = score_drafts([PLAIN, padded, real], synthetic_warehouse)
    assert junk == without
    assert shown["risk"] < without["risk"]


def test_a_stored_question_gets_no_credit_for_such_a_block_either(db):
    found = db.sql(
        """select code_blocks, metrics.loc_percentage > inputs.loc_percentage
        from intermediate.int_risk_inputs as inputs join marts.questions using (question_id)
        join marts.question_metrics as metrics using (question_id)
        where body_html like e'%<pre><code>}\\n</code>%'"""
    ).fetchall()
    assert set(found) == {(0, True)}


@pytest.mark.parametrize("name", ["so-2018", "travel-2017-08"])
def test_an_author_id_that_cannot_exist_earns_nothing(real_warehouse, name):
    drafts = [replace(PLAIN, author_id=author) for author in (None, 0, -5, 10**15)]
    nobody, *junk = score_drafts(drafts, real_warehouse(name))
    assert min(score["risk"] for score in junk) >= nobody["risk"]


@given(st.from_regex(advice._OPINION, alphabet=st.characters(codec="ascii")))
def test_the_quick_look_for_cues_misses_no_request_for_opinions(text):
    assert any(cue in text.lower() for cue in advice._OPINION_CUES)
