with highest as (
    select
        coalesce(max(words_count), 0) as words,
        coalesce(max(up_votes + down_votes), 0) as votes
    from {{ ref('int_question_metrics') }}
)

select
    unnest(['surface', 'readability', 'popularity']) as metric_set,
    unnest([
        null,
        case
            when words = 0
                then 'The readability metrics need the questions'' bodies, and the dump has none.'
        end,
        case
            when votes = 0
                then 'The popularity metrics need votes on earlier posts, and the dump has none.'
        end
    ]) as reason
from highest
