with source as (
    select * from {{ source('dump', 'votes') }}
)

select
    "Id" as vote_id,
    "PostId" as post_id,
    "VoteTypeId" as vote_type_id,
    "UserId" as user_id,
    "BountyAmount" as bounty_amount,
    "CreationDate"::date as voted_on
from source
