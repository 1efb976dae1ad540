{{ config(
    materialized='table_function',
    parameters='hits, total',
    persist_docs={'relation': false, 'columns': false}
) }}

select {{ share_with_interval('share', 'hits', 'total') }}
