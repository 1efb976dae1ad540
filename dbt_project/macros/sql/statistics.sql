{# The ends of Wilson's 95% interval for a share. Null when the total is zero. #}
{% macro wilson_low(hits, total) -%}
    greatest(0, {{ wilson_bound(hits, total, '-') }}) + 0 * nullif({{ total }}, 0)
{%- endmacro %}

{% macro wilson_high(hits, total) -%}
    least(1, {{ wilson_bound(hits, total, '+') }}) + 0 * nullif({{ total }}, 0)
{%- endmacro %}

{% macro wilson_bound(hits, total, sign) -%}
    (
        ({{ hits }})::double + 1.9208
        {{ sign }} 1.96 * sqrt(
            ({{ hits }})::double * (({{ total }}) - ({{ hits }})) / nullif({{ total }}, 0) + 0.9604
        )
    ) / (({{ total }}) + 3.8416)
{%- endmacro %}

{# A query for the ROC area of `score` against `is_bad` in each group of `relation`, with ties
   counted as half. Its 95% interval is Hanley and McNeil's. Groups of one class are left out.
   `variance_factor` widens the interval, and may name one of the groups. With `within`, only rows
   that share that column's value are compared.
   Columns: the groups, bad_count, good_count, roc_auc, roc_auc_low, roc_auc_high. #}
{% macro roc_auc(relation, score, groups, variance_factor=1, within=none) -%}
    {%- set keys = groups | join(', ') -%}
    {%- set compared = keys ~ (', ' ~ within if within else '') -%}
    select
        {{ keys }},
        bad_count,
        good_count,
        roc_auc,
        greatest(0, roc_auc - margin) as roc_auc_low,
        least(1, roc_auc + margin) as roc_auc_high
    from (
        select
            {{ keys }},
            sum(bad)::bigint as bad_count,
            sum(good)::bigint as good_count,
            sum(bad * (2 * good_up_to_here - good)) / (2 * sum(bad * good_rivals)) as roc_auc,
            1.96 * sqrt({{ variance_factor }} * greatest(0,
                roc_auc * (1 - roc_auc)
                + (bad_count - 1) * (roc_auc / (2 - roc_auc) - roc_auc * roc_auc)
                + (good_count - 1) * (2 * roc_auc * roc_auc / (1 + roc_auc) - roc_auc * roc_auc)
            ) / (bad_count * good_count)) as margin
        from (
            select
                {{ keys }},
                count(*) filter (where is_bad) as bad,
                count(*) filter (where not is_bad) as good,
                sum(good) over (partition by {{ compared }}) as good_rivals,
                sum(good) over (partition by {{ compared }} order by {{ score }}) as good_up_to_here
            from {{ relation }}
            group by {{ compared }}, {{ score }}
        ) as by_score
        group by {{ keys }}
        having bad_count > 0 and good_count > 0
    ) as areas
{%- endmacro %}

{# A query for the variance of the mean of `value` over balanced samples that overlap, in each group
   of `relation`. The unit of chance is a question with all its appearances, and the size of each
   class is fixed. Sums are of whole numbers, so their order changes nothing. #}
{% macro variance_over_questions(relation, value, groups) -%}
    {%- set keys = groups | join(', ') -%}
    select
        {{ keys }},
        greatest(0, sum(squares)) / pow(sum(size), 2) as variance
    from (
        select
            {{ keys }},
            sum(appearances) as size,
            sum(total * total)
            - 2 * sum(total) / size * sum(total * appearances)
            + pow(sum(total) / size, 2) * sum(appearances * appearances) as squares
        from (
            select {{ keys }}, is_bad, count(*) as appearances, sum({{ value }}) as total
            from {{ relation }}
            group by {{ keys }}, is_bad, question_id
        ) as by_question
        group by {{ keys }}, is_bad
    ) as by_class
    group by {{ keys }}
{%- endmacro %}

{# A seeded, well-mixed number for an id, the same in every version of DuckDB. #}
{% macro shuffle_key(id, seed) -%}
    md5_number_lower(concat({{ seed }}, ':', {{ id }}))
{%- endmacro %}
