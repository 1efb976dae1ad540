{# `<a><b>`, `|a|b|` and `a|b` all give [a, b]. #}
{% macro tag_list(text) -%}
    regexp_extract_all({{ text }}, '[^<>|\s]+')
{%- endmacro %}

{% macro count_matches(text, pattern) -%}
    len(regexp_extract_all({{ text }}, {{ text_literal(pattern) }}))
{%- endmacro %}

{# The block quote that old closings put at the top of a duplicate's body. Its later wording is
   the one that the site's API gives. #}
{% macro closing_notice() -%}
    '(?is)^\s*(<div[^>]*>\s*)?<blockquote>\s*(<p>)?\s*(<(strong|b)>)?\s*'
    || '(Possible Duplicates?:|This question already has (an answer|answers) here)'
    || '.*?</blockquote>\s*(</div>\s*)?'
{%- endmacro %}

{# Chat spellings, contractions without their apostrophe, and emoticons, in lower case. #}
{% macro text_speak_pattern() -%}
    {%- set words = [
        'afaik', 'afaict', 'aint', 'any1', 'arent', 'asap', 'b4', 'bcoz', 'btw', 'cant', 'couldnt',
        'coz', 'cuz', 'didnt', 'doesnt', 'dont', 'dunno', 'fyi', 'gimme', 'gonna', 'gotta', 'gr8',
        'hasnt', 'havent', 'idk', 'iirc', 'im', 'imho', 'imo', 'isnt', 'ive', 'kinda', 'lmao', 'lol',
        'omg', 'pls', 'plz+', 'ppl', 'rofl', 'rotfl', 'shouldnt', 'some1', 'sry', 'tbh', 'thanx',
        'thats', 'thnx', 'thx', 'tia', 'tnx', 'u', 'ur', 'wanna', 'wasnt', 'wat', 'wats', 'whats',
        'wont', 'wouldnt', 'wtf', 'youre',
    ] -%}
    {{ return('(?:^|[\s(,"])(?:(?:' ~ words | join('|') ~ ')(?:\\b[.,!?)]*(?:\s|$))|[:;]-?[()dp](?:\s|$))') }}
{%- endmacro %}

{# The lines that are not blank. #}
{% macro count_lines(text) -%}
    len(list_filter(string_split({{ text }}, chr(10)), lambda line: regexp_matches(line, '\S')))
{%- endmacro %}
