"""Runs two things in two threads, overlapping at the worst moment rather than by luck."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

from django.db import connection

from rules.explanation import Refused

PATIENCE = 60  # seconds, after which a thread is taken to be deadlocked
DONE, REFUSED = "done", "refused"


def race(first, second):
    """`first` makes all its checks, and stops short of its first write. `second` then runs as far as it can.

    Returns how each came out. Any exception but `Refused`, such as a deadlock, is raised here.
    """
    about_to_write, has_had_its_chance = Event(), Event()

    def hold_back(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            about_to_write.set()
            assert has_had_its_chance.wait(PATIENCE)
        return execute(sql, *arguments)

    def watch_for_the_queue(execute, sql, *arguments):
        if sql.startswith("BEGIN IMMEDIATE") or ('"campaigns_campaign"' in sql and "FOR NO KEY UPDATE" in sql):
            has_had_its_chance.set()
        return execute(sql, *arguments)

    def run(racer, wrapper, finished):
        try:
            with closing(connection), connection.execute_wrapper(wrapper):
                racer()
        except Refused:
            return REFUSED
        finally:
            finished.set()
        return DONE

    with ThreadPoolExecutor(2) as threads:
        ahead = threads.submit(run, first, hold_back, about_to_write)
        assert about_to_write.wait(PATIENCE)
        behind = threads.submit(run, second, watch_for_the_queue, has_had_its_chance)
        return ahead.result(PATIENCE), behind.result(PATIENCE)
