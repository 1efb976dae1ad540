with questions as (
    select
        *,
        coalesce(body_html, '') as markup,
        greatest(length(title) + length({{ without_placeholders('prose') }}) + length(code), 1)
            as text_length,
        -- A link that shows its own address is one address, not two.
        regexp_replace(concat(title, ' ', markup), '">[^\s<]+</a>', '">', 'g') as addresses
    from query_table(src)
)

select
    question_id,
    length(markup) as body_length,
    case
        when addresses not like '%@%' then 0
        else {{ count_matches('addresses', '[\w.+-]+@[\w-]+\.[\w.-]*[a-zA-Z]') }}
    end as emails_count,
    100 * lowercase / text_length as lowercase_percentage,
    spaces::bigint as spaces_count,
    len(tags) as tags_count,
    {{ count_text_speak("lower(concat(title, ' ', prose))") }} as text_speak_count,
    least(title_body_cosine, 1) as title_body_similarity,
    length(title) as title_length,
    regexp_matches(title, '^\s*[\p{Lu}\p{Lt}]')::bigint as capital_title,
    100 * uppercase / text_length as uppercase_percentage,
    {{ count_matches('addresses', '(?i)(https?|ftp)://[^\s<>"]+') }} as urls_count
from questions
