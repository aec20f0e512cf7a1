"""The background worker: threads that run queued tasks and the sweeps, beside the web server."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import close_old_connections, connection
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from live import sweeps

logger = logging.getLogger(__name__)

TASK_SECONDS = 1
SWEEP_SECONDS = 30
# A task still running after this long belonged to a server that died, and runs again.
LEASES = {"default": timedelta(minutes=5), "long": timedelta(hours=2)}
KEEP_FINISHED = timedelta(days=7)


def start() -> None:
    if connection.vendor == "sqlite":  # One server to a database, so whatever was running died with the last.
        DBTaskResult.objects.running().update(status=TaskResultStatus.READY)
    sweeps.register(tidy_tasks)
    _repeat(sweeps.run, SWEEP_SECONDS)
    for queue in LEASES:
        _repeat(partial(run_tasks, queue), TASK_SECONDS)


def run_tasks(queue: str) -> None:
    """Runs every task that is due."""
    # Claiming a task takes SQLite's write lock; looking first leaves it to the players.
    if DBTaskResult.objects.ready().filter(queue_name=queue).exists():
        Worker(
            queue_names=[queue],
            excluded_queue_names=[],
            backend_name="default",
            worker_id=secrets.token_hex(8),
            batch=True,
            interval=0,
            startup_delay=False,
            max_tasks=None,
        ).run()


def tidy_tasks() -> None:
    now = timezone.now()
    for queue, lease in LEASES.items():
        abandoned = DBTaskResult.objects.running().filter(queue_name=queue, started_at__lt=now - lease)
        abandoned.update(status=TaskResultStatus.READY)
    DBTaskResult.objects.filter(finished_at__lt=now - KEEP_FINISHED).delete()


def _repeat(job: Callable[[], None], seconds: float) -> None:
    def loop() -> None:
        time.sleep(TASK_SECONDS)  # The first page comes first.
        while True:
            try:
                job()
            except Exception:
                logger.exception("Background work failed, and will be tried again")
            close_old_connections()
            time.sleep(seconds)

    threading.Thread(target=loop, daemon=True).start()
