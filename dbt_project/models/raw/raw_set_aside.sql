{{ config(materialized='reusable_table') }}

with dump_rows as not materialized (
    {% for table in dump_tables() %}
        select
            '{{ table }}' as table_name,
            id,
            rownumber as row_position
        from {{ loaded(table) }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

repeated_ids as (
    select
        table_name,
        id,
        max(row_position) as last_position
    from dump_rows
    group by all
    having count(*) > 1
),

set_aside as (
    select
        dump_rows.table_name,
        dump_rows.row_position,
        dump_rows.id,
        case
            when dump_rows.row_position < repeated_ids.last_position then 'repeated id'
            -- Dumps since 2025 hold these two invented posts.
            when dump_rows.table_name = 'posts' and dump_rows.id in (1000000001, 1000000010)
                then 'made-up post'
        end as reason
    from dump_rows
    left join repeated_ids
        on dump_rows.table_name = repeated_ids.table_name and dump_rows.id = repeated_ids.id
)

select * from set_aside
where reason is not null
