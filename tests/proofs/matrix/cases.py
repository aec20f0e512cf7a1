"""What is expected of an address at some point of the story, and a request that its rightful user could send."""

from dataclasses import dataclass, field

from bs4 import BeautifulSoup, SoupStrainer

from tests.proofs.matrix.knocking import knock
from tests.proofs.matrix.people import NOBODY, Who
from tests.proofs.matrix.routes import Route, body_shape, routes
from tests.proofs.matrix.world import named

WORDS = named("Words")
ADDED_BY_EVERY_FORM = ("csrfmiddlewaretoken", "request_key", "back")


@dataclass
class Case:
    route: Route
    ids: dict
    opens: Who  # who is answered a GET
    acts: Who  # whose request changes something
    sends: dict = field(default_factory=dict)  # beyond what the form, or the schema, fills in by itself

    @property
    def address(self):
        return self.route.address(self.ids)

    @property
    def method(self):
        return self.route.method or "POST"

    @property
    def user(self):
        """The least of those who may use it."""
        return next(iter(self.acts or self.opens), NOBODY)

    def request(self, page):
        """Every field on the `page` that a GET gave, filled in well. One that is rightly left out is an empty list."""
        if self.route.method:
            return dict.fromkeys(body_shape(self.route).get("required", ()), WORDS) | self.sends
        return (fields_of(page.text) if self.opens and self.acts else {}) | self.sends

    def send(self, world, who, data, address=None):
        for value in data.values():
            if hasattr(value, "seek"):
                value.seek(0)
        return knock(world, who, self.method, address or self.address, data)


class At:
    """Makes the cases for addresses with these ids. `names` holds one route's name, or several with spaces between."""

    def __init__(self, **ids):
        self.ids = ids

    def __call__(self, **ids):
        return At(**self.ids | ids)

    def page(self, names, opens):
        return self.form(names, opens, NOBODY)

    def form(self, names, opens, acts=None, /, **sends):
        return [Case(routes()[name], self.ids, opens, opens if acts is None else acts, sends) for name in names.split()]

    def button(self, names, acts, /, **sends):
        return self.form(names, NOBODY, acts, **sends)

    reads, writes = page, button  # in the API


def fields_of(html):
    forms = BeautifulSoup(html[html.find("<main") :], "html.parser", parse_only=SoupStrainer("form", method="post"))
    fields = {}
    for control in forms.find_all(["input", "select", "textarea"], attrs={"name": True}):
        name = control["name"]
        if name in ADDED_BY_EVERY_FORM:
            continue
        if control.get("type") not in ("checkbox", "radio"):
            fields[name] = _typed(control)
        elif control.has_attr("checked"):
            fields[name] = control.get("value", "on")
        elif not fields.get(name):
            needed = control.has_attr("required") or control["type"] == "radio"
            fields[name] = control.get("value", "on") if needed else []
    return fields


def _typed(control):
    if control.name == "select":
        options = (*control.find_all("option", selected=True), *control.find_all("option"))
        values = (each.get("value", each.text) for each in options)
        return next((value for value in values if value or not control.has_attr("required")), "")
    given = control.text.strip() if control.name == "textarea" else control.get("value", "")
    if given or not control.has_attr("required"):
        return given
    return "1" if control.get("type") == "number" else WORDS
