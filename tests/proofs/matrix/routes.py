"""Every address of the site, read from the URL configuration and the API's own schema."""

import re
from dataclasses import dataclass
from functools import cache

from django.contrib.admindocs.views import simplify_regex
from django.urls import URLResolver, get_resolver

from nightledger.api import routes as api

ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    method: str = ""  # an API operation has just one
    view: object = None

    @property
    def arguments(self):
        return ARGUMENT.findall(self.pattern)

    def address(self, ids):
        return ARGUMENT.sub(lambda argument: str(ids[argument[1]]), self.pattern)


@cache
def routes():
    return {route.name: route for route in (*_pages(get_resolver().url_patterns), *_operations())}


@cache
def schema():
    return api.api.get_openapi_schema(path_prefix=f"/{api.ROOT}")


def operation(route):
    return schema()["paths"][ARGUMENT.sub(r"{\1}", route.pattern)][route.method.lower()]


def body_shape(route):
    shape = operation(route).get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    reference = shape.get("allOf", [shape])[0].get("$ref")
    return schema()["components"]["schemas"][reference.rpartition("/")[2]] if reference else shape


def _pages(patterns, prefix="", namespace=""):
    for each in patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from _pages(each.url_patterns, pattern, f"{each.namespace}:" if each.namespace else namespace)
        else:
            pattern = simplify_regex(pattern)
            yield Route(namespace + (each.name or pattern), pattern, view=each.callback)


def _operations():
    for path, methods in schema()["paths"].items():
        for method, described in methods.items():
            yield Route(described["operationId"], re.sub(r"{(\w+)}", r"<\1>", path), method.upper())
