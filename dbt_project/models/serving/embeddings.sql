select * from {{ ref('int_embeddings') }}
