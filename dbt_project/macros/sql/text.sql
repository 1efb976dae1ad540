{# `<a><b>`, `|a|b|` and `a|b` all give [a, b]. #}
{% macro tag_list(text) -%}
    regexp_extract_all({{ text }}, '[^<>|\s]+')
{%- endmacro %}

{% macro count_matches(text, pattern) -%}
    len(regexp_extract_all({{ text }}, {{ text_literal(pattern) }}))
{%- endmacro %}

{# The matches that `excluded` does not follow. RE2 cannot look ahead, and a pattern that matched
   what must follow would use up the start of the next match. #}
{% macro count_matches_unless(text, pattern, excluded) -%}
    len(list_filter(
        regexp_extract_all(
            {{ text }}, {{ text_literal('(?:' ~ pattern ~ ')((?:' ~ excluded ~ ')?)') }}, 1
        ),
        lambda follower: follower = ''
    ))
{%- endmacro %}

{# Prose without the placeholders that stand for its inline code and images. #}
{% macro without_placeholders(prose) -%}
    replace({{ prose }}, chr(65532), '')
{%- endmacro %}

{# The block quote that old closings put at the top of a duplicate's body. Its later wording is
   the one that the site's API gives. #}
{% macro closing_notice() -%}
    '(?is)^\s*(<div[^>]*>\s*)?<blockquote>\s*(<p>)?\s*(<(strong|b)>)?\s*'
    || '(Possible Duplicates?:|This question already has (an answer|answers) here)'
    || '.*?</blockquote>\s*(</div>\s*)?'
{%- endmacro %}

{# The same in Markdown: the lines of the quote, and the comment that ends the notice. #}
{% macro closing_notice_in_markdown() -%}
    '(?i)^\s*>[\s>*]*(Possible Duplicates?:|This question already has (an answer|answers) here)'
    || '.*(\n.*\S.*)*\s*(<!-- End of automatically inserted text -->\s*)?'
{%- endmacro %}

{# Chat spellings, contractions without their apostrophe, and emoticons, in a lower-case text. #}
{% macro count_text_speak(text) -%}
    {%- set words = [
        'afaik', 'afaict', 'aint', 'any1', 'arent', 'asap', 'b4', 'bcoz', 'btw', 'cant', 'couldnt',
        'coz', 'cuz', 'didnt', 'doesnt', 'dont', 'dunno', 'fyi', 'gimme', 'gonna', 'gotta', 'gr8',
        'hasnt', 'havent', 'idk', 'iirc', 'im', 'imho', 'imo', 'isnt', 'ive', 'kinda', 'lmao', 'lol',
        'omg', 'pls', 'plz+', 'ppl', 'rofl', 'rotfl', 'shouldnt', 'some1', 'sry', 'tbh', 'thanx',
        'thats', 'thnx', 'thx', 'tia', 'tnx', 'u', 'ur', 'wanna', 'wasnt', 'wat', 'wats', 'whats',
        'wont', 'wouldnt', 'wtf', 'youre',
    ] -%}
    {{ count_matches_unless(
        text,
        '(?:^|[\\s(,"])(?:(?:' ~ words | join('|') ~ ')\\b|[:;]-?[()dp])',
        '[.!?)"]*[^\\s.,!?)"]'
    ) }}
{%- endmacro %}

{# The lines that are not blank. #}
{% macro count_lines(text) -%}
    len(list_filter(string_split({{ text }}, chr(10)), lambda line: regexp_matches(line, '\S')))
{%- endmacro %}

{# Reasons in parts, as a list of phrases. #}
{% macro worded_reasons(reasons) -%}
    list_transform(
        {{ reasons }},
        lambda part: part['reason']
        || case when part['effect'] > 0 then ' (raises risk)' else ' (lowers risk)' end
    )
{%- endmacro %}
