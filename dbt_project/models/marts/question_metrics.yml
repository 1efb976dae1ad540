models:
  - name: question_metrics
    description: >-
      A question with text, and the first paper's 40 metrics as they stood when it was asked. Prose
      is the body without its code. Popularity is null when the author's account was deleted.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [question_id]}
      - in_range:
          arguments:
            columns: [lowercase_percentage, uppercase_percentage, loc_percentage]
            low: 0
            high: 100
    columns:
      - name: question_id
        data_type: bigint
        description: The question.
      - name: body_length
        data_type: bigint
        description: The characters of the body, markup and code included.
        config: {meta: {metric_set: surface, label: body length}}
      - name: emails_count
        data_type: bigint
        description: The e-mail addresses in the title and body.
        config: {meta: {metric_set: surface, label: e-mail addresses}}
      - name: lowercase_percentage
        data_type: double
        description: >-
          Lower-case letters as a percentage of the characters of the title, prose and code.
        config: {meta: {metric_set: surface, label: percentage in lower case}}
      - name: spaces_count
        data_type: bigint
        description: The spaces in the title, prose and code.
        config: {meta: {metric_set: surface, label: spaces}}
      - name: tags_count
        data_type: bigint
        description: The number of tags.
        config: {meta: {metric_set: surface, label: tags}}
      - name: text_speak_count
        data_type: bigint
        description: Chat spellings (plz, doesnt) and emoticons in the title and prose.
        config: {meta: {metric_set: surface, label: chat spellings}}
      - name: title_body_similarity
        data_type: double
        description: The cosine of the term counts of the title and of the prose, from 0 to 1.
        config: {meta: {metric_set: surface, label: likeness of title and body}}
      - name: title_length
        data_type: bigint
        description: The characters of the title.
        config: {meta: {metric_set: surface, label: title length}}
      - name: capital_title
        data_type: bigint
        description: 1 when the title starts with a capital letter, else 0.
        config: {meta: {metric_set: surface, label: title starts with a capital}}
      - name: uppercase_percentage
        data_type: double
        description: Capital letters as a percentage of the characters of the title, prose and code.
        config: {meta: {metric_set: surface, label: percentage in capitals}}
      - name: urls_count
        data_type: bigint
        description: The web addresses in the title and body.
        config: {meta: {metric_set: surface, label: web addresses}}
      - name: average_term_entropy
        data_type: double
        description: >-
          The mean entropy of the prose's terms: 0 for a term in one post, near 1 for one that is
          everywhere.
        config: {meta: {metric_set: readability, label: commonness of the words}}
      - name: automated_readability_index
        data_type: double
        description: The prose's US school grade, from characters a word and words a sentence.
        config: {meta: {metric_set: readability, label: Automated Readability Index}}
      - name: coleman_liau_index
        data_type: double
        description: The prose's US school grade, from letters and sentences per 100 words.
        config: {meta: {metric_set: readability, label: Coleman-Liau index}}
      - name: flesch_kincaid_grade
        data_type: double
        description: The prose's US school grade, from syllables a word and words a sentence.
        config: {meta: {metric_set: readability, label: Flesch-Kincaid grade}}
      - name: flesch_reading_ease
        data_type: double
        description: How easy the prose is to read, from about 0 (hard) to 100 (easy).
        config: {meta: {metric_set: readability, label: Flesch reading ease}}
      - name: gunning_fog_index
        data_type: double
        description: >-
          The years of schooling that the prose needs, from sentence length and uncommon words of
          three syllables or more.
        config: {meta: {metric_set: readability, label: Gunning fog index}}
      - name: loc_percentage
        data_type: double
        description: Lines of code as a percentage of the body's lines that are not blank.
        config: {meta: {metric_set: readability, label: percentage of lines that are code}}
      - name: metric_entropy
        data_type: double
        description: >-
          The Shannon entropy of the characters of the prose and code, in bits, divided by their
          number.
        config: {meta: {metric_set: readability, label: entropy per character}}
      - name: sentences_count
        data_type: bigint
        description: The sentences of the prose.
        config: {meta: {metric_set: readability, label: sentences}}
      - name: smog_grade
        data_type: double
        description: The prose's US school grade, from its words of three syllables or more.
        config: {meta: {metric_set: readability, label: SMOG grade}}
      - name: words_count
        data_type: bigint
        description: The words of the prose.
        config: {meta: {metric_set: readability, label: words}}
      - name: accepted_by_originator_votes
        data_type: integer
        description: The author's answers that had been accepted.
        config: {meta: {metric_set: popularity, label: author's accepted answers}}
      - name: approved_edit_suggestions
        data_type: integer
        description: Approved edit suggestions on the author's posts.
        config: {meta: {metric_set: popularity, label: edits approved on author's posts}}
      - name: answer_badges_count
        data_type: integer
        description: The author's badges for answers.
        config: {meta: {metric_set: popularity, label: author's answer badges}}
      - name: badges_tags_coverage
        data_type: double
        description: >-
          The share of the question's tags for which the author held a tag badge, from 0 to 1.
        config: {meta: {metric_set: popularity, label: share of tags with a badge}}
      - name: bounty_start_votes
        data_type: integer
        description: The bounties that the author had offered.
        config: {meta: {metric_set: popularity, label: bounties offered by author}}
      - name: bounty_end_votes
        data_type: integer
        description: The bounties that had ended on the author's posts.
        config: {meta: {metric_set: popularity, label: bounties won by author}}
      - name: close_votes
        data_type: integer
        description: Closings of the author's questions.
        config: {meta: {metric_set: popularity, label: author's closed questions}}
      - name: deletion_votes
        data_type: integer
        description: Deletion votes on the author's questions.
        config: {meta: {metric_set: popularity, label: author's deletion votes}}
      - name: down_votes
        data_type: integer
        description: Down votes on the author's posts.
        config: {meta: {metric_set: popularity, label: author's down votes}}
      - name: favorite_votes
        data_type: integer
        description: Times that the author's posts had been made a favourite.
        config: {meta: {metric_set: popularity, label: author's favourite votes}}
      - name: moderator_review_votes
        data_type: integer
        description: Moderator reviews of the author's questions.
        config: {meta: {metric_set: popularity, label: author's moderator reviews}}
      - name: offensive_votes
        data_type: integer
        description: Votes that the author's posts were offensive.
        config: {meta: {metric_set: popularity, label: author's offensive votes}}
      - name: reopen_votes
        data_type: integer
        description: Reopenings of the author's questions.
        config: {meta: {metric_set: popularity, label: author's reopened questions}}
      - name: question_badges_count
        data_type: integer
        description: The author's badges for questions.
        config: {meta: {metric_set: popularity, label: author's question badges}}
      - name: spam_votes
        data_type: integer
        description: Votes that the author's posts were spam.
        config: {meta: {metric_set: popularity, label: author's spam votes}}
      - name: total_badges
        data_type: integer
        description: All of the author's badges.
        config: {meta: {metric_set: popularity, label: author's badges}}
      - name: undeletion_votes
        data_type: integer
        description: Undeletion votes on the author's questions.
        config: {meta: {metric_set: popularity, label: author's undeletion votes}}
      - name: up_votes
        data_type: integer
        description: Up votes on the author's posts.
        config: {meta: {metric_set: popularity, label: author's up votes}}
