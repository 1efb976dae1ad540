with questions as (
    select * from {{ ref('questions') }}
    where is_settled
),

site as (
    select * from {{ ref('site_change') }}
),

tagged as (
    select
        unnest(list_distinct(tags)) as tag,
        asked_at,
        is_bad
    from questions
),

counts as (
    select
        tagged.tag,
        count(*) as settled_count,
        count(*) filter (where tagged.is_bad) as bad_count,
        {{ earlier_and_recent_counts('tagged', 'site.recent_since') }}
    from tagged
    cross join site
    group by tagged.tag
),

-- A beta-binomial prior with the site's share as its mean, fitted by the method of moments.
-- `correlation` is that of two questions with one tag, and 0 if tags differ only as chance would.
-- The terms are added in a fixed order, so that every build gives the same digits.
spread_of_shares as (
    select
        sum(
            pow(counts.bad_count - counts.settled_count * site.bad_share, 2)
            / nullif(counts.settled_count * site.bad_share * (1 - site.bad_share), 0) - 1
            order by counts.tag
        ) / nullif(sum(counts.settled_count - 1), 0) as correlation
    from counts
    cross join site
),

-- A few small tags can make that estimate wild, so the prior has a least size, in questions.
site_prior as (
    select
        case
            when correlation > 0 then greatest({{ fewest_measured() }}, 1 / correlation - 1)
            else 'infinity'::double
        end as size
    from spread_of_shares
),

shares as (
    select
        counts.*,
        site.bad_share
        + (counts.bad_count - counts.settled_count * site.bad_share)
        / (counts.settled_count + site_prior.size) as shrunk_bad_share,
        counts.recent_bad_count / nullif(counts.recent_count, 0)
        - counts.earlier_bad_count / nullif(counts.earlier_count, 0) as change,
        nullif(shrunk_bad_share * (1 - shrunk_bad_share), 0)
        * (1 / nullif(counts.recent_count, 0) + 1 / nullif(counts.earlier_count, 0))
            as sampling_variance
    from counts
    cross join site
    cross join site_prior
),

-- How far the tags' true changes spread round the site's, by the method of moments. Each tag is
-- weighed by the square of its precision, since thousands of tiny ones would drown the rest.
spread_of_changes as (
    select
        greatest(
            0,
            sum(
                (pow(shares.change - site.change, 2) - shares.sampling_variance)
                / pow(shares.sampling_variance, 2)
                order by shares.tag
            ) / sum(pow(shares.sampling_variance, -2) order by shares.tag)
        ) as variance
    from shares
    cross join site
),

changes as (
    select
        shares.*,
        -- The same least size bounds how much a small tag's own change can count.
        least(
            spread.variance / (spread.variance + shares.sampling_variance),
            least(shares.earlier_count, shares.recent_count)
            / (least(shares.earlier_count, shares.recent_count) + {{ fewest_measured() }})
        ) * (shares.change - site.change) + site.change as shrunk_change
    from shares
    cross join site
    cross join spread_of_changes as spread
)

select
    tag,
    settled_count,
    bad_count,
    {{ share_with_interval('bad_share', 'bad_count', 'settled_count') }},
    shrunk_bad_share,
    earlier_count,
    earlier_bad_count,
    recent_count,
    recent_bad_count,
    change,
    shrunk_change
from changes
order by tag
