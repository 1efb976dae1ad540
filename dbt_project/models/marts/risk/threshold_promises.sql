with thresholds as (
    select * from {{ ref('thresholds') }}
),

promises as (
    select
        threshold,
        case when promised_flagged >= {{ fewest_measured() }} then promised_precision end
            as "precision",
        promised_recall as recall,
        case when promised_passed >= {{ fewest_measured() }} then promised_safety end as safety
    from thresholds
)

unpivot promises on "precision", recall, safety into name goal value promise
