select * from {{ source('encoder', 'encoder_files') }}
union all by name
select * exclude (period) from {{ ref('int_tuned_encoders') }}
where period = 3
