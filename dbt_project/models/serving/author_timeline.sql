select * from {{ ref('int_author_timeline') }}
