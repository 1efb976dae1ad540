{{ config(materialized='view') }}

select * from {{ ref('int_question_metrics') }}
