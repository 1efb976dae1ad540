{% macro dump_tables() -%}
    {{ return(['posts', 'users', 'votes', 'badges', 'post_history', 'post_links', 'comments', 'tags']) }}
{%- endmacro %}

{# The typed Parquet file that the load wrote for a table, provided that the load is the one which
   meta.build describes. A selection of models could have replaced it. #}
{% macro loaded(table) -%}
    (
        select * from read_parquet(getvariable('load_folder') || '/{{ table }}.parquet')
        where (
            select if(
                dump_fingerprint in (
                    select content::json ->> '$.rows[0].fingerprint'
                    from read_text(getvariable('load_folder') || '.json')
                ),
                true,
                error('The cache holds another dump. Run dbt build without --select.')
            )
            from {{ ref('build') }}
        )
    )
{%- endmacro %}

{# A loaded table, less the rows that were set aside. #}
{% macro kept_rows(table) -%}
    select * from {{ loaded(table) }} as loaded_rows
    where loaded_rows.rownumber not in (
        select row_position from {{ ref('raw_set_aside') }} where table_name = '{{ table }}'
    )
{%- endmacro %}
