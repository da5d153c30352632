from datetime import date, time

import pytest

from frontdesk.core.notation import joined, read_date, read_dates, read_period, read_weekdays


@pytest.mark.parametrize(
    "text", ["2027-01-18", "2027/1/18", "18/01/2027", "1/18/2027", "Mon 18th January 2027", "Jan 18, 2027"]
)
def test_spellings_of_a_date(text):
    assert read_date(text) == date(2027, 1, 18)


@pytest.mark.parametrize(
    "text",
    ["01/02/2027", "18/01/27", "2027-13-01", "January 2027", "2027-02-02 to 2027-02-01", "2027-02-01-2027-02-05"],
)
def test_a_doubtful_date_is_not_guessed(text):
    with pytest.raises(ValueError, match=text):
        read_dates(text)


@pytest.mark.parametrize("text", ["9-17", "0900-1700", "9am to 5 p.m.", "9.00–17.00", "09:00:00 - 17:00:00"])
def test_spellings_of_a_period(text):
    assert read_period(text) == (time(9), time(17))


def test_an_afternoon_is_not_taken_for_the_night():
    with pytest.raises(ValueError, match="14:00"):
        read_period("2:00-6:00")


def test_periods_that_touch_leave_no_break():
    assert joined((read_period("12-14"), read_period("9-12"))) == (read_period("9-14"),)


@pytest.mark.parametrize(
    ("text", "days"),
    [("Tues", {1}), ("sat-mon", {5, 6, 0}), ("Mon, Thurs.", {0, 3}), ("weekend", {5, 6}), ("Mondays", {0})],
)
def test_weekdays(text, days):
    assert read_weekdays(text) == days
