{{ config(materialized='view') }}

select * from {{ ref('int_question_links') }}
