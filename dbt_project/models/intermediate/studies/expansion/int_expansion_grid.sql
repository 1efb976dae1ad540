{% set fields = '[' ~ best_expansion('fields') ~ ']' %}
{% set search = fields ~ ', [' ~ best_expansion('ranking') ~ ']' %}

with samples as (
    select * from {{ ref('int_expansion_samples') }}
),

answers as (
    select * from {{ ref('int_expansion_answers') }}
),

-- A row stands for every combination of its lists.
paper_tables (method, field_choices, rankings, ks, with_answers, max_ngram) as (
    values
        -- Table IV: the baselines.
        ('naive_bayes', [null], [null], [null], null, 3),
        ('knn', {{ search }}, [{{ setting('baseline_k') }}], null, null),
        ('score_sum', {{ search }}, [{{ setting('baseline_k') }}], null, null),
        -- Table V: fields by ranking.
        ('expansion', ['T_T', 'T_TB', 'TB_TB'], ['bm25', 'lm', 'tfidf'], [1], false, 1),
        -- Table VI: k by ranking by n-grams.
        (
            'expansion',
            {{ fields }},
            ['bm25', 'lm', 'tfidf'],
            {{ setting('expansion_ks') }},
            false,
            3
        ),
        -- The paper's best, which the verdict needs whatever the settings, then with answers.
        ('expansion', {{ search }}, [{{ best_expansion('k') }}], false, 3),
        ('expansion', {{ search }}, [{{ best_expansion('k') }}], true, 3)
),

configurations as (
    select
        paper_tables.method,
        field_choice.fields,
        ranking_choice.ranking,
        k_choice.k,
        paper_tables.with_answers,
        max(paper_tables.max_ngram) as max_ngram
    from paper_tables
    cross join unnest(paper_tables.field_choices) as field_choice (fields)
    cross join unnest(paper_tables.rankings) as ranking_choice (ranking)
    cross join unnest(paper_tables.ks) as k_choice (k)
    group by all
)

select
    row_number() over (order by method, fields, ranking, k, with_answers) as configuration_id,
    *
from configurations
where
    exists (select 1 from samples)
    and (with_answers is not true or exists (select 1 from answers))
