select * from {{ ref('int_tag_badges') }}
