{{ config(materialized='view') }}

select * from {{ ref('risk_model') }}
