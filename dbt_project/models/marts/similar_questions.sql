{{ config(materialized='view') }}

select * from {{ ref('int_similar_questions') }}
