-- Far above the paper's sizes. Larger samples would cost memory and sharpen nothing.
{% set most_per_class = 100000 %}
{% set most_at_real_rate = 500000 %}

with questions as not materialized (
    select * from {{ ref('int_questions') }}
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
        questions.question_id,
        questions.is_bad,
        questions.quality_class,
        case when list_contains(questions.tags, focus.tag) then focus.tag end as focus_tag,
        {{ shuffle_key('questions.question_id', setting('seed')) }} as shuffle_key,
        row_number() over (order by questions.asked_at desc, questions.question_id desc) as recency,
        {{ is_in_newest_fifth('recency', 'count(*) over ()') }} as is_newest
    from questions
    cross join focus
    where questions.is_settled and questions.has_text
),

-- A pool is balanced across its classes.
pools as (
    select
        *,
        'extremes' as pool,
        quality_class as class,
        2 as classes
    from settled
    where quality_class in ('A', 'D')
    union all
    select
        *,
        'graded' as pool,
        quality_class as class,
        4 as classes
    from settled
    where quality_class is not null
    union all
    select
        *,
        if(is_newest, 'newest', 'oldest') as pool,
        if(is_newest, 'any', is_bad::varchar) as class,
        if(is_newest, 1, 2) as classes
    from settled
),

smallest_classes as (
    select
        pool,
        min(size) as size
    from (
        select
            pool,
            classes,
            class,
            count(*) as size
        from pools
        group by all
    ) as class_sizes
    group by pool, classes
    having count(*) = classes
),

quotas as (
    select
        smallest_classes.pool,
        case smallest_classes.pool
            when 'extremes'
                then least({{ setting('extremes_train_size') }}, smallest_classes.size // 2)
            when 'graded' then least({{ setting('graded_train_size') }}, smallest_classes.size // 2)
            when 'oldest' then least({{ most_per_class }}, smallest_classes.size)
            else 0
        end as train_size,
        case smallest_classes.pool
            when 'oldest' then 0
            when 'newest' then {{ most_at_real_rate }}
            else least({{ most_per_class }}, smallest_classes.size - train_size)
        end as test_size
    from smallest_classes
),

drawn as (
    select
        if(pools.pool in ('oldest', 'newest'), 'forward', pools.pool) as dataset,
        if(row_number() over draw <= quotas.train_size, 'train', 'test') as role,
        pools.question_id,
        pools.is_bad,
        pools.quality_class,
        pools.focus_tag
    from pools
    inner join quotas on pools.pool = quotas.pool
    window draw as (partition by pools.pool, pools.class order by pools.shuffle_key)
    qualify row_number() over draw <= quotas.train_size + quotas.test_size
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
