select declared.*
from (
    values {{ metric_rows() }}
) as declared (position, metric, metric_set, label, description)
