with source as (
    select * from {{ source('dump', 'users') }}
)

select
    "Id" as user_id,
    "AccountId" as account_id,
    "DisplayName" as display_name,
    "Reputation" as reputation,
    "Views" as profile_views,
    "UpVotes" as up_votes_cast,
    "DownVotes" as down_votes_cast,
    "Age" as age,
    "Location" as location,
    "WebsiteUrl" as website_url,
    "ProfileImageUrl" as profile_image_url,
    "AboutMe" as about_me,
    "CreationDate" as created_at,
    "LastAccessDate" as last_seen_at
from source
