select * from {{ ref('int_dump_extent') }}
