{{ config(materialized='reusable_table') }}

-- A sort finds the repeats. Unlike a join of each table to itself, it spills well at any size.
{% for table in dump_tables() %}
    select
        '{{ table }}' as table_name,
        rownumber as row_position,
        id,
        case
            when lead(id) over (order by id, rownumber) = id then 'repeated id'
            {% if table == 'posts' %}
                -- Dumps since 2025 hold these two invented posts.
                when id in (1000000001, 1000000010) then 'made-up post'
            {% endif %}
        end as reason
    from {{ loaded(table) }}
    qualify reason is not null
    {% if not loop.last %}union all{% endif %}
{% endfor %}
