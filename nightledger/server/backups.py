"""A whole SQLite site as one zip file: its database, its portraits and its secret key."""

import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

from click import ClickException

from nightledger.environment import DATABASE_FILE, MEDIA_FOLDER, SECRET_KEY_FILE, data_dir, env, read_env_file


def sqlite_site() -> Path:
    read_env_file()
    if env.str("DATABASE_URL", ""):
        raise ClickException("This site is on PostgreSQL. Use pg_dump and pg_restore, as docs/hosting.md describes.")
    return data_dir()


def write(site: Path, target: Path) -> None:
    if not (site / DATABASE_FILE).exists():
        raise ClickException(f"There is no site in {site}. Is NIGHTLEDGER_DATA_DIR set as it is for the server?")
    if target.exists():
        raise ClickException(f"{target} already exists.")
    # Made beside the target and then renamed, so that a backup that fails leaves nothing that looks like one.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        snapshot, draft = Path(scratch, DATABASE_FILE), Path(scratch, "draft")
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            # Portraits go in on both sides of the snapshot, since one may be replaced or added while it is taken.
            _add_files(archive, site)
            with closing(sqlite3.connect(site / DATABASE_FILE)) as database:
                database.execute("VACUUM INTO ?", [str(snapshot)])
            _add_files(archive, site)
            archive.write(snapshot, DATABASE_FILE)
        draft.chmod(0o600)
        draft.rename(target)


def _add_files(archive: zipfile.ZipFile, site: Path) -> None:
    held = set(archive.namelist())
    for path in [site / SECRET_KEY_FILE, *(site / MEDIA_FOLDER).rglob("*")]:
        name = path.relative_to(site).as_posix()
        if path.is_file() and name not in held:
            with suppress(FileNotFoundError):
                archive.write(path, name)


def unpack(source: Path, site: Path) -> None:
    if any(site.glob(f"{DATABASE_FILE}*")):
        raise ClickException(
            f"{site} already holds a site. Stop its server and move that folder aside, "
            "or set NIGHTLEDGER_DATA_DIR to an empty one."
        )
    with tempfile.TemporaryDirectory(dir=site) as name:
        scratch = Path(name)
        try:
            _extract(source, scratch)
        except (zipfile.BadZipFile, zlib.error, sqlite3.DatabaseError) as error:
            raise ClickException(f"{source} is damaged, or is not a backup: {error}.") from None
        if (scratch / MEDIA_FOLDER).exists():
            shutil.copytree(scratch / MEDIA_FOLDER, site / MEDIA_FOLDER, dirs_exist_ok=True)
        for file in (SECRET_KEY_FILE, DATABASE_FILE):  # The database last: until it is there, this can be run again.
            if (scratch / file).exists():
                (scratch / file).chmod(0o600)
                (scratch / file).replace(site / file)


def _extract(source: Path, scratch: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        if DATABASE_FILE not in archive.namelist():
            raise ClickException(f"{source} holds no database. A campaign's archive is restored on the site instead.")
        if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(scratch).free:
            raise ClickException(f"There is not enough free space to unpack {source}.")
        archive.extractall(scratch)
    with closing(sqlite3.connect(scratch / DATABASE_FILE)) as database:
        (verdict,) = database.execute("PRAGMA quick_check").fetchone()
        database.execute("SELECT 1 FROM accounts_user")
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)
