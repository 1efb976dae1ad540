-- depends_on: {{ ref('build') }}
{% set in_markup = {
    'code_blocks': '<pre', 'paragraphs': '<p>', 'links': '<a ', 'images': '<img ',
    'list_items': '<li>', 'quotations': '<blockquote>', 'bold_passages': '<strong>',
} %}
{% set in_prose = {
    'question_marks': '\\?',
    'exclamation_marks': '!',
    'ellipses': '\\.\\.+',
    'commas': ',',
    'lowercase_i': "\\si[\\s']",
    'lowercase_sentences': '[a-z]{2}[.?!] +[a-z]',
    'spaces_before_punctuation': ' [,.?!]',
    'missing_spaces': '[a-z]{2}(,[a-zA-Z]|[.?!][A-Z])',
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
    greatest(0, len(string_split(markup, '<code')) - 1 - code_blocks) as inline_code,
    length(code) as code_length,
    {% for name, pattern in in_prose.items() %}
        {{ count_matches('prose', pattern) }} as {{ name }},
    {% endfor %}
    regexp_matches(prose, '^\p{Ll}')::integer as body_starts_in_lower_case,
    regexp_matches(title, '\?\s*$')::integer as title_is_a_question,
    {{ count_matches('title', '\\S+') }} as title_words,
    100 * {{ count_matches('title', '\\p{Lu}') }} / greatest(length(title), 1)
        as title_uppercase_percentage
from questions
