{# The labels, from a row's `deleted_at`, `closed_at`, `score` and `asked_at`. #}
{% macro is_rejected(is_duplicate) -%}
    (deleted_at is not null or (closed_at is not null and not ({{ is_duplicate }})))
{%- endmacro %}

{% macro is_bad(is_duplicate) -%}
    ({{ is_rejected(is_duplicate) }} or coalesce(score < 0, false))
{%- endmacro %}

{% macro is_settled(known_until) -%}
    asked_at <= {{ known_until }} - to_days({{ setting('settle_days') }}::integer)
{%- endmacro %}

{# Whether an author's votes, badges and answers so far are all known. The API dates none of them,
   so after the dump that holds only for someone who has just joined. #}
{% macro is_record_whole() -%}
    coalesce(
        asked_at - interval 1 day
        <= greatest(joined_at, (select last_post_at from {{ ref('int_dump_extent') }})),
        false
    )
{%- endmacro %}

{# How a bad question went badly, given its labels. Null for a closing with no reason on record. #}
{% macro problem_of(labels) -%}
    case
        when not {{ labels }}.is_rejected then 'voted down'
        when {{ labels }}.closed_at is null or {{ labels }}.is_duplicate then 'deleted'
        else {{ labels }}.close_reason
    end
{%- endmacro %}
