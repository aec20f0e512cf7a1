"""The index on PostgreSQL: a table of tsvectors for each source, under GIN.

GIN keeps no order, so a common word would mean sorting most of the log. Each row therefore carries one more lexeme,
naming its campaign and its shelf: a run of ids. A search goes through the shelves from the newest, until it has enough.
"""

from collections.abc import Sequence
from typing import Any

from nightledger.search.sources import Source

SHELF = 8192


def create(source: Source) -> list[str]:
    index, table = source.index, source.table

    def add(row: str) -> str:
        shelf = _shelf(source.campaign_of(row), f"{row}.id / {SHELF}")
        words = f"strip(to_tsvector('simple', {_plain(source.text_of(row))}))"
        return f"INSERT INTO {index} SELECT {row}.id, {words} || ({shelf})::tsvector"

    return [
        f"CREATE TABLE {index} (id bigint PRIMARY KEY, words tsvector NOT NULL)",
        f"{add(table)} FROM {table}",
        # A pending list makes posting quicker, but each shelf's lookup reads all of it: this is the shortest allowed.
        f"CREATE INDEX ON {index} USING gin (words) WITH (gin_pending_list_limit = 64)",
        f"""
        CREATE FUNCTION {index}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF TG_OP = 'DELETE' THEN
                DELETE FROM {index} WHERE id = old.id;
            ELSIF {source.text_of("new")} IS DISTINCT FROM {source.text_of("old")} THEN
                {add("new")} ON CONFLICT (id) DO UPDATE SET words = excluded.words;
            END IF;
            RETURN NULL;
        END $$
        """,
        f"CREATE TRIGGER {index} AFTER INSERT OR DELETE OR UPDATE OF {', '.join(source.columns)} ON {table} "
        f"FOR EACH ROW EXECUTE FUNCTION {index}()",
    ]


def drop(source: Source) -> list[str]:
    return [f"DROP FUNCTION IF EXISTS {source.index} CASCADE", f"DROP TABLE IF EXISTS {source.index}"]


def select(source: Source, campaign_id: int, words: Sequence[str], before: int, limit: int) -> tuple[str, list[Any]]:
    sql = f"""
        WITH asked AS MATERIALIZED (SELECT plainto_tsquery('simple', {_plain("%s")}) AS words)
        SELECT unnest(ARRAY(
            SELECT id FROM {source.index} AS shelved
            WHERE shelved.words @@ asked.words AND shelved.words @@ ({_shelf(f"{campaign_id:d}", "shelf")})::tsquery
                AND id + 0 < %s
            ORDER BY id + 0 DESC  -- the sum keeps the planner off the primary key, which would read every row
        ))
        FROM asked, generate_series(least((SELECT coalesce(max(id), 0) FROM {source.index}), %s) / {SHELF}, 0, -1) shelf
        WHERE numnode(asked.words) > 0
        LIMIT %s
    """
    return sql, [" ".join(words), before, before, limit]


def _shelf(campaign: str, number: str) -> str:
    """No word can look like this, since punctuation is taken out of them."""
    return f"'#' || {campaign} || '#' || {number}"


def _plain(text: str) -> str:
    """Without accents or punctuation, so that the parser sees words, as SQLite's does, and no tags or addresses."""
    unaccented = rf"regexp_replace(normalize({text}, NFD), '[\u0300-\u036f]', '', 'g')"
    return rf"regexp_replace({unaccented}, '[[:punct:]\u2000-\u206f]', ' ', 'g')"
