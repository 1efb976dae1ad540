{% macro dump_tables() -%}
    {{ return(['posts', 'users', 'votes', 'badges', 'post_history', 'post_links', 'comments', 'tags']) }}
{%- endmacro %}

{# The typed Parquet file that the load wrote for a table. #}
{% macro loaded(table) -%}
    read_parquet(getvariable('load_folder') || '/{{ table }}.parquet')
{%- endmacro %}

{# A loaded table, less the rows that were set aside. #}
{% macro kept_rows(table) -%}
    select * from {{ loaded(table) }} as loaded_rows
    where loaded_rows.rownumber not in (
        select row_position from {{ ref('raw_set_aside') }} where table_name = '{{ table }}'
    )
{%- endmacro %}
