from askgrade.dbt_glue import stream
from askgrade.text.markup import EMPTY_CODE_BLOCK
from askgrade.text.measures import measure_text


def model(dbt, session):
    recent = dbt.ref("int_recent_questions").select("question_id")
    questions = dbt.ref("int_question_text").join(recent, "question_id", "semi")
    untidy = questions.filter(f"regexp_matches(body_html, '{EMPTY_CODE_BLOCK}')").select(
        "* exclude (body_html, prose, code, is_markdown), body_html as body, false as is_markdown"
    )
    return stream(measure_text, untidy, "Measuring questions with empty code blocks")
