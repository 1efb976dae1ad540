select * from {{ ref('int_risk_feature_list') }}
