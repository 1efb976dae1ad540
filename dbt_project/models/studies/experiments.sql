{% for study in ['first_paper', 'expansion', 'risk'] %}
    select
        name,
        dataset,
        status,
        reason
    from {{ ref('int_' ~ study ~ '_experiments') }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
order by name, dataset
