from zoneinfo import ZoneInfo

import pytest

from frontdesk.core.phones import Flaw, continued, region_of, whole


@pytest.mark.parametrize(
    ("region", "given", "taken"),
    [
        ("GB", "07700 900456", "07700900456"),  # unallocated
        ("GB", "01632 960001", "01632960001"),
        ("GB", "0800 1111", "08001111"),  # short, and whole for its kind
        ("GB", "+44 (0)20 7946 0018", "+442079460018"),
        ("GB", "0039 347 123 4567", "+393471234567"),
        ("GB", "07700 90045", Flaw.TOO_SHORT),  # long enough for some landlines
        ("GB", "7946 0018", Flaw.TOO_SHORT),
        ("GB", "4821", Flaw.TOO_SHORT),
        ("GB", "077", Flaw.TOO_SHORT),
        ("GB", "07700 9004567", Flaw.NO_NUMBER),
        ("GB", "---", Flaw.NO_NUMBER),
        ("US", "(202) 555-0147", "2025550147"),
        ("US", "555 0147", Flaw.TOO_SHORT),
        ("IT", "06 1234 5678", "0612345678"),
        ("IT", "347 123", Flaw.TOO_SHORT),
        (None, "555 0147", "5550147"),
        (None, "+44 7700 9004", Flaw.TOO_SHORT),
    ],
)
def test_a_number_is_judged_by_its_kind(region, given, taken):
    assert whole(given, region) == taken


@pytest.mark.parametrize(("region", "number"), [("GB", "07700900456"), ("GB", "+442079460018"), ("US", "12025550147")])
def test_every_beginning_of_a_number_is_too_short(region, number):
    assert {whole(number[:length], region) for length in range(2, len(number))} == {Flaw.TOO_SHORT}


def test_the_region_follows_from_the_time_zone():
    zones = ("Europe/London", "US/Eastern", "America/Toronto", "Asia/Kolkata", "UTC")
    assert [region_of(ZoneInfo(zone)) for zone in zones] == ["GB", "US", "CA", "IN", None]


@pytest.mark.parametrize(
    ("start", "rest", "meant"),
    [
        ("07700", "900", "07700900"),
        ("07700900", "456", "07700900456"),
        ("07700", "077009", "077009"),
        ("07700900", "02079460018", "02079460018"),
    ],
)
def test_more_digits_end_a_number_or_start_it_again(start, rest, meant):
    assert continued(start, rest, "GB") == meant
