from askgrade.dbt_glue import cache_folder, share_table, stream
from askgrade.text.entropy import text_statistics


def model(dbt, session):
    by_term = dbt.ref("int_term_entropy").order("term")
    entropies = share_table(by_term, cache_folder(session) / "term_entropies.arrow")
    questions = dbt.ref("int_question_text").select("question_id, title, prose, code")
    return stream(lambda shard: text_statistics(shard, entropies()), questions, "Measuring entropy")
