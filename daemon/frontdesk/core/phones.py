"""Phone numbers, judged by their length for their kind. A range that is merely unallocated is no mistake."""

from enum import Enum, auto
from functools import cache
from zoneinfo import ZoneInfo

import phonenumbers
from phonenumbers import NumberParseException, PhoneNumber, PhoneNumberFormat

LENGTHS_ANYWHERE = range(7, 16)  # all that can be asked of a number whose country is not known
_USUAL_LENGTH, _LONGEST_NATIONAL = 10, 14


class Flaw(Enum):
    TOO_SHORT = auto()
    NO_NUMBER = auto()


def known_region(code: str) -> str:
    region = "GB" if code.upper() == "UK" else code.upper()
    if region not in phonenumbers.SUPPORTED_REGIONS:
        raise ValueError("must be a country's two letters, such as GB, US or IT")
    return region


@cache
def region_of(zone: ZoneInfo) -> str | None:
    """The country that a time zone lies in. UTC has none."""
    from babel.core import get_global

    region = get_global("zone_territories").get(get_global("zone_aliases").get(zone.key, zone.key))
    return region if region in phonenumbers.SUPPORTED_REGIONS else None


def whole(text: str, region: str | None) -> str | Flaw:
    """The number in digits alone, with a plus if it was given with its country."""
    digits = phonenumbers.normalize_digits_only(text)
    if region is None and "+" not in text:
        return _length_flaw(len(digits), {*LENGTHS_ANYWHERE}) or digits
    try:
        number = phonenumbers.parse(text, region, keep_raw_input=True)
    except NumberParseException:
        return Flaw.TOO_SHORT if 0 < len(digits) < LENGTHS_ANYWHERE.start else Flaw.NO_NUMBER
    if flaw := _flaw(number):
        return flaw
    if number.country_code_source != phonenumbers.CountryCodeSource.FROM_DEFAULT_COUNTRY:
        return phonenumbers.format_number(number, PhoneNumberFormat.E164)
    number.extension = None
    return phonenumbers.normalize_digits_only(phonenumbers.format_number(number, PhoneNumberFormat.NATIONAL))


def continued(start: str, rest: str, region: str | None) -> str:
    """What is meant by digits that follow an unfinished number: its end, or a fresh start."""
    joined = start + rest
    if rest.startswith("+") or (whole(joined, region) is Flaw.NO_NUMBER):
        return rest
    starts_again = len(start) >= 3 and rest.startswith(start[:3])
    return rest if starts_again or isinstance(whole(rest, region), str) else joined


def _flaw(number: PhoneNumber) -> Flaw | None:
    """Its kind is that of the allocated numbers which begin most like it."""
    if phonenumbers.is_valid_number(number):
        return None
    digits = phonenumbers.national_significant_number(number)
    for shared in range(min(len(digits), _LONGEST_NATIONAL), 0, -1):
        if lengths := _lengths(number.country_code or 0, digits[:shared]):
            return _length_flaw(len(digits), lengths)
    return Flaw.TOO_SHORT if len(digits) <= _USUAL_LENGTH else Flaw.NO_NUMBER


def _lengths(country: int, start: str) -> set[int]:
    """Of the valid numbers that begin so."""

    def is_valid(digits: str) -> bool:
        zeros = len(digits) - len(digits.lstrip("0"))
        return phonenumbers.is_valid_number(PhoneNumber(country, int(digits), None, zeros > 0, zeros or None))

    lengths = range(len(start), _LONGEST_NATIONAL + 1)
    return {length for length in lengths if any(is_valid(start.ljust(length, filler)) for filler in "025")}


def _length_flaw(length: int, lengths: set[int]) -> Flaw | None:
    return None if length in lengths else Flaw.TOO_SHORT if length < max(lengths) else Flaw.NO_NUMBER
