"""The index on SQLite: an FTS5 table for each source, which reads its matches newest first."""

from collections.abc import Sequence
from typing import Any

from nightledger.search.sources import Source


def create(source: Source) -> list[str]:
    index, table = source.index, source.table

    def add(row: str) -> str:
        values = f"{row}.id, {source.campaign_of(row)}, {source.text_of(row)}"
        return f"INSERT OR REPLACE INTO {index} (rowid, campaign, body) SELECT {values}"

    return [
        f"CREATE VIRTUAL TABLE {index} USING fts5("
        "campaign, body, columnsize=0, tokenize='unicode61 remove_diacritics 2')",
        f"{add(table)} FROM {table}",
        f"CREATE TRIGGER {index}_insert AFTER INSERT ON {table} BEGIN {add('new')}; END",
        f"CREATE TRIGGER {index}_update AFTER UPDATE OF {', '.join(source.columns)} ON {table} "
        f"WHEN {source.text_of('new')} <> {source.text_of('old')} BEGIN {add('new')}; END",
        f"CREATE TRIGGER {index}_delete AFTER DELETE ON {table} BEGIN DELETE FROM {index} WHERE rowid = old.id; END",
    ]


def drop(source: Source) -> list[str]:
    triggers = [f"DROP TRIGGER IF EXISTS {source.index}_{change}" for change in ("insert", "update", "delete")]
    return [*triggers, f"DROP TABLE IF EXISTS {source.index}"]


def select(source: Source, campaign_id: int, words: Sequence[str], before: int, limit: int) -> tuple[str, list[Any]]:
    # Inside quotes, nothing is syntax to FTS5 but a quote.
    quoted = " ".join('"' + word.replace('"', '""') + '"' for word in words)
    sql = f"SELECT rowid FROM {source.index} WHERE {source.index} MATCH %s AND rowid < %s ORDER BY rowid DESC LIMIT %s"
    return sql, [f"body: ({quoted}) AND campaign: {campaign_id:d}", before, limit]
