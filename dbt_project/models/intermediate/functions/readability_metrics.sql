with questions as (
    select
        *,
        -- With no prose, every ratio and so every index is null.
        nullif(words, 0) as some_words,
        some_words / sentences as words_per_sentence,
        syllables / some_words as syllables_per_word,
        {{ count_lines('code') }} as code_lines,
        {{ without_placeholders('prose') }} as bare_prose,
        {{ count_lines('bare_prose') }} as prose_lines
    from query_table(src)
)

select
    question_id,
    total_term_entropy / nullif(terms, 0) as average_term_entropy,
    -- Punctuation counts as characters here, so a mark that stands alone counts as a word.
    4.71 * characters / chunks + 0.5 * words_per_sentence - 21.43 as automated_readability_index,
    (0.0588 * letters - 0.296 * sentences) * 100 / some_words - 15.8 as coleman_liau_index,
    0.39 * words_per_sentence + 11.8 * syllables_per_word - 15.59 as flesch_kincaid_grade,
    206.835 - 1.015 * words_per_sentence - 84.6 * syllables_per_word as flesch_reading_ease,
    0.4 * (words_per_sentence + 100 * complex_words / some_words) as gunning_fog_index,
    100 * code_lines / greatest(code_lines + prose_lines, 1) as loc_percentage,
    character_entropy / nullif(length(bare_prose) + length(code), 0) as metric_entropy,
    sentences::bigint as sentences_count,
    1.043 * sqrt(polysyllables * 30 / nullif(sentences, 0)) + 3.1291 as smog_grade,
    words::bigint as words_count
from questions
