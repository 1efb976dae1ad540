{% set in_markup = {
    'code_blocks': '<pre', 'paragraphs': '<p>', 'links': '<a ', 'images': '<img ',
    'list_items': '<li>', 'quotations': '<blockquote>', 'bold_passages': '<strong>',
} %}
{% set in_prose = {
    'question_marks': '[?？]',
    'exclamation_marks': '!',
    'ellipses': '\\.\\.+',
    'commas': ',',
    'spaces_before_punctuation': ' [,?!]| \\.\\B',
    'missing_spaces': '[a-z]{2}(,\\b|[.?!][A-Z])',
} %}

with questions as (
    select
        *,
        coalesce(body_html, '') as markup
    from query_table(src)
)

select
    question_id,
    {% for name, element in in_markup.items() %}
        len(string_split(markup, '{{ element }}')) - 1 as {{ name }},
    {% endfor %}
    len(string_split(markup, '<code')) - 1 - {{ count_matches('markup', '<pre[^>]*>\\s*<code') }}
        as inline_code,
    length(code) as code_length,
    {% for name, pattern in in_prose.items() %}
        {{ count_matches('prose', pattern) }} as {{ name }},
    {% endfor %}
    {{ count_matches_unless('prose', '(?:^|\\s)i', "[^\\s'’,]") }} as lowercase_i,
    {{ count_matches_unless('prose', '[a-z]{2}[.?!] +', '[^a-z]') }} as lowercase_sentences,
    regexp_matches(prose, '^\p{Ll}')::integer as body_starts_in_lower_case,
    -- A name such as jQuery or c# is no slip.
    regexp_matches(title, '^\p{Ll}+([\s,:?''’]|$)')::integer as title_starts_in_lower_case,
    regexp_matches(title, '\?\s*$')::integer as title_is_a_question,
    {{ count_matches('title', '\\S+') }} as title_words,
    100 * {{ count_matches('title', '\\p{Lu}') }} / greatest(length(title), 1)
        as title_uppercase_percentage
from questions
