from contextlib import closing

import pytest

from frontdesk.core.bookings import Book, Refusal
from frontdesk.diary import open_diary
from frontdesk.diary.reassign import reassign, refuse_strays
from frontdesk.errors import InputError
from tests.rig.diary import NOW, PRACTICE, at, book, settings, slot


@pytest.fixture
def renamed(sections, tmp_path):
    amin, berg = PRACTICE["practitioners"]
    changed = settings({"practitioners": [amin | {"name": "Dr Amin-Cole"}, berg]}, **sections)
    with closing(open_diary(changed, tmp_path, lambda: NOW)) as diary:
        yield diary


def test_a_renamed_practitioner_is_not_double_booked_before_or_after_the_handover(diary, renamed):
    theirs = book(diary, 6, "10:00")
    with diary.transaction() as transaction:
        transaction.add_block("Dr Amin", at(9, "09:00"), at(9, "10:00"), "course")
    over_it = Book(slot(6, "10:00", practitioner="Dr Amin-Cole"), "Tom Hale")
    assert renamed.commit("before", over_it, {}) == Refusal.TAKEN
    with pytest.raises(InputError, match="bookings reassign 'Dr Amin' NEW_NAME"):
        refuse_strays(renamed)

    with renamed.transaction() as transaction:
        assert reassign(transaction, "dr amin", "Dr Amin-Cole", drop_blocks=False) == (1, 1)

    refuse_strays(renamed)
    assert renamed.commit("after", over_it, {}) == Refusal.TAKEN
    assert {busy.practitioner for busy in renamed.busy(NOW, at(31, "00:00"))} == {"Dr Amin-Cole"}
    assert renamed.booking(theirs.id).code == theirs.code


def test_a_handover_that_would_overlap_names_the_bookings_and_changes_nothing(diary):
    book(diary, 6, "10:00"), book(diary, 11, "10:00")
    diary.commit("key", Book(slot(11, "10:15", practitioner="Dr Berg"), "Tom Hale"), {})
    before = diary.bookings()
    with pytest.raises(InputError, match="2 and 3"), diary.transaction() as transaction:
        reassign(transaction, "Dr Amin", "Dr Berg", drop_blocks=False)
    assert diary.bookings() == before
