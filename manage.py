#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nightledger.settings")
    if sys.argv[1:2] == ["runserver"]:  # It serves static files only when debugging.
        os.environ.setdefault("NIGHTLEDGER_DEBUG", "true")
    execute_from_command_line()
