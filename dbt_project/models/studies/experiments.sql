{% for model in ['int_first_paper_experiments', 'int_expansion_experiments', 'int_risk_experiments'] %}
    select
        name,
        dataset,
        status,
        reason
    from {{ ref(model) }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
order by name, dataset
