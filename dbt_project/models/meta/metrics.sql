-- Waiting for meta.build keeps a failed load from changing this table.
-- depends_on: {{ ref('build') }}
select declared.*
from (
    values {{ metric_rows() }}
) as declared (position, metric, metric_set, label, description)
