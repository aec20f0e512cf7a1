from datetime import UTC, datetime

import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from pytest_django.asserts import assertHTMLEqual, assertInHTML

from pages.forms import Dots, MomentField, Renderer, field_for
from rules.schema import Input


class Appointment(forms.Form):
    at = MomentField()


@pytest.mark.parametrize(
    ("widget", "value"),
    [
        (forms.TextInput({"required": True, "disabled": False, "placeholder": '"<'}), '"><script>'),
        (forms.NumberInput({"min": 0}), 0),
        (forms.PasswordInput(), "secret"),
        (forms.CheckboxInput(), True),
        (forms.HiddenInput(), None),
        (forms.Textarea(), "</textarea>"),
        (forms.Select(choices=[("", "None"), ("<Blades>", [('"k', "<Knife>"), ("s", "Sword")])]), "s"),
        (forms.SelectMultiple(choices=[(1, "One"), (2, "Two")]), [1, 2]),
    ],
)
def test_controls_are_drawn_as_django_draws_them(widget, value):
    assertHTMLEqual(
        widget.render("x", value, renderer=Renderer()), widget.render("x", value, renderer=DjangoTemplates())
    )


def test_dots_are_radio_buttons():
    drawn = Dots(highest=3, lowest=1).render("wits", 2)
    assert drawn.count('type="radio"') == 3
    assertInHTML('<label><input type="radio" name="wits" value="2" checked><span>2</span></label>', drawn)


@pytest.mark.parametrize(("day", "hour"), [(13, 23), (14, 22)])
def test_a_time_is_read_in_the_readers_zone(day, hour):
    form = Appointment({"at": f"2027-03-{day}T18:00", "at_zone": "America/New_York"})
    assert form.is_valid()
    assert form.cleaned_data["at"] == datetime(2027, 3, day, hour, tzinfo=UTC)


@pytest.mark.parametrize(
    ("clock", "zone", "complaint"),
    [
        ("2027-03-14T02:30", "America/New_York", "may not exist"),
        ("2027-03-14T18:00", "../etc", "not known here"),
        ("2027-03-14T18:00", "America", "not known here"),
        ("2027-03-14T18:00", "\0", "not known here"),
        ("0001-01-01T00:00", "Asia/Tokyo", "Enter a year"),
        ("soon", "UTC", "valid date"),
        ("", "UTC", "required"),
    ],
)
def test_an_impossible_time_is_explained_and_kept(clock, zone, complaint):
    form = Appointment({"at": clock, "at_zone": zone})
    assert complaint in form.errors["at"][0]
    assert clock in str(form["at"])


def test_a_stored_time_is_sent_in_utc():
    drawn = str(Appointment(initial={"at": datetime(2027, 3, 14, 22, tzinfo=UTC)})["at"])
    assert 'value="2027-03-14T22:00"' in drawn
    assert 'name="at_zone" value="UTC"' in drawn


@pytest.mark.parametrize(
    ("spec", "typed", "cleaned"),
    [
        (Input("n", "Points", 1, highest=5), "5", 5),
        (Input("b", "Wyrded", False), "", False),
        (Input("t", "Note", ""), " ash ", "ash"),
        (Input("c", "Source", "", (("", "None"), ("fire", "Fire"))), "", ""),
    ],
)
def test_a_rule_sets_input_becomes_a_field_of_its_type(spec, typed, cleaned):
    assert field_for(spec).clean(typed) == cleaned


def test_an_input_keeps_its_bounds():
    with pytest.raises(forms.ValidationError, match="less than or equal to 5"):
        field_for(Input("n", "Points", 1, highest=5)).clean("6")
