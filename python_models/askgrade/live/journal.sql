-- Format 1 of the journal. Times are Unix seconds. A journal can outlive several warehouses, so
-- every row names its site.

create table sites (
    site_id text primary key,
    -- The warehouse's name for the site, and what the API calls it.
    name text not null,
    api_name text,
    api_filter text,
    -- JSON pairs of an id and a time: some of the dump's questions, by which the site is known.
    landmarks text not null,
    since integer,
    synced_at integer,
    backoff_until real
);

-- The spans of time in which every question has been fetched. Both ends are included.
create table fetched (site_id text not null, first integer not null, last integer not null);

-- A question, with its text as first seen. One of the dump's has no text until it is seen.
create table questions (
    site_id text not null,
    question_id integer not null,
    asked_at integer not null,
    first_seen_at integer,
    first_seen_as_of integer,
    title text,
    body text,
    is_markdown integer,
    is_as_asked integer,
    tags text,
    link text,
    licence text,
    author_id integer,
    author_name text,
    author_link text,
    -- `as_of` is the time of the site's newest question at the moment of a look. Unlike a clock's
    -- time, it can be set against the end of a dump.
    checked_as_of integer,
    view_count integer,
    primary key (site_id, question_id)
);

-- What the API said of a question, each time that it differed from the time before.
create table observations (
    observation_id integer primary key,
    site_id text not null,
    question_id integer not null,
    seen_at integer not null,
    as_of integer not null,
    is_deleted integer not null,
    score integer,
    accepted_answer_id integer,
    last_edited_at integer,
    closed_at integer,
    closed_reason text,
    original_ids text,
    migrated_at integer
);
create index observations_by_question on observations (site_id, question_id);

create table authors (
    site_id text not null,
    author_id integer not null,
    joined_at integer,
    primary key (site_id, author_id)
);

-- Each question's one score, as it was given. `score` is the whole of it, in JSON.
create table scores (
    site_id text not null,
    question_id integer not null,
    scored_at integer not null,
    risk real not null,
    text_risk real not null,
    is_flagged integer,
    score text not null,
    primary key (site_id, question_id)
);

-- The latest row of a question counts. A null mark undoes the one before it.
create table marks (
    mark_id integer primary key,
    site_id text not null,
    question_id integer not null,
    mark text check (mark in ('bad', 'good', 'skip')),
    marked_at integer not null
);
create index marks_by_question on marks (site_id, question_id);

-- Questions that were erased, and are not to be fetched again.
create table erased (
    site_id text not null,
    question_id integer not null,
    primary key (site_id, question_id)
);

create trigger keep_erased before insert on questions
when exists (select 1 from erased where site_id = new.site_id and question_id = new.question_id)
begin select raise(ignore); end;

create view latest_observations as
select * from observations
where observation_id = (
    select max(observation_id) from observations as others
    where others.site_id = observations.site_id and others.question_id = observations.question_id
);

create view latest_marks as
select * from marks
where mark is not null and mark_id = (
    select max(mark_id) from marks as others
    where others.site_id = marks.site_id and others.question_id = marks.question_id
);

pragma user_version = 1;
