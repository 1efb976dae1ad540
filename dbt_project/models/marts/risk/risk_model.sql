{{ config(materialized='view') }}

select * from {{ ref('int_risk_model') }}
