select * from {{ ref('risk_model') }}
