-- Far above the paper's sizes. A larger test set would cost memory and sharpen nothing.
{% set most_at_real_rate = 500000 %}

with questions as not materialized (
    select * from {{ ref('int_questions') }}
),

designs as (
    select * from {{ ref('int_sample_designs') }}
    where is_built
),

most_used_tag as (
    select tag
    from (select unnest(tags) as tag from questions) as uses
    group by tag
    order by count(*) desc, tag asc
    limit 1
),

focus as (
    select coalesce({{ setting('focus_tag') }}, max(tag)) as tag from most_used_tag
),

settled as (
    select
        questions.* exclude (questions.title, questions.tags),
        case when list_contains(questions.tags, focus.tag) then focus.tag end as focus_tag,
        {{ shuffle_key('questions.question_id', setting('seed')) }} as shuffle_key,
        row_number() over (order by questions.asked_at desc, questions.question_id desc) as recency,
        {{ is_in_newest_fifth('recency', 'count(*) over ()') }} as is_newest
    from questions
    cross join focus
    where questions.is_settled and questions.has_text
),

classed as (
    select
        designs.dataset,
        designs.balance,
        designs.train_size,
        designs.test_size,
        settled.question_id,
        settled.is_bad,
        settled.focus_tag,
        settled.shuffle_key,
        designs.dataset = 'forward' and settled.is_newest as is_at_real_rate,
        case
            when designs.balance is null then settled.quality_class
            when not settled.is_edited or (designs.includes_edited and settled.is_text_as_asked)
                then {{ class_of('designs.very_good_score', 'settled.') }}
        end as quality_class
    from settled
    cross join designs
),

-- Each group gives the same number of questions.
placed as (
    select
        *,
        row_number() over (
            partition by
                dataset,
                case
                    when is_at_real_rate then 'newest'
                    when balance = 'four classes' then quality_class
                    else is_bad::varchar
                end
            order by shuffle_key
        ) as place
    from classed
    where
        balance is null
        or quality_class in ('A', 'D')
        or (dataset = 'graded' and quality_class is not null)
),

drawn as (
    select
        *,
        if(place <= train_size and not is_at_real_rate, 'train', 'test') as role
    from placed
    where place <= if(is_at_real_rate, {{ most_at_real_rate }}, train_size + coalesce(test_size, 0))
)

select
    dataset,
    role,
    question_id,
    is_bad,
    quality_class,
    focus_tag
from drawn
union all
select
    'focus_tag' as dataset,
    role,
    question_id,
    is_bad,
    quality_class,
    focus_tag
from drawn
where dataset = 'graded' and role = 'test' and focus_tag is not null
