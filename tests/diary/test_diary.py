import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, select, text, update

from frontdesk.core.bookings import Arrive, Book, Call, Cancel, Move, Notices, Reason, Refusal, Status
from frontdesk.diary import tables
from frontdesk.diary.transaction import RefusedError
from frontdesk.errors import InputError
from tests.rig.diary import NOW, at, book, overlaps, race, slot, writer


def kinds(diary):
    return [event["type"] for event in diary.events(0)]


def test_a_booking_lives_its_life_with_an_event_and_a_record_at_each_step(diary):
    booking = book(diary, 6, "10:00", phone="0123", notes=("nervous",))
    assert re.fullmatch(r"\d{4}", booking.code)
    assert diary.with_code(booking.code, NOW) == diary.starting(NOW, at(7, "00:00")) == [booking]
    assert diary.commit("early", Arrive(booking), {}) == Refusal.TOO_SOON
    moved = diary.commit("move", Move(booking, slot(5, "11:00")), {})
    assert (moved.slot, moved.code, moved.notes) == (slot(5, "11:00"), booking.code, ("nervous",))
    assert diary.commit("stale", Cancel(booking), {}) == Refusal.CHANGED
    nudged = diary.commit("onto itself", Move(moved, slot(5, "11:15")), {})
    arrived = diary.commit("arrive", Arrive(nudged), {})
    cancelled = diary.commit("cancel", Cancel(arrived), {})
    assert (arrived.status, cancelled.status) == (Status.ARRIVED, Status.CANCELLED)
    assert diary.commit("revive", Move(cancelled, slot(6, "10:00")), {}) == Refusal.CHANGED
    assert not diary.busy(NOW, at(7, "00:00"))
    assert not diary.with_code(booking.code, NOW)
    steps = ["booked", "moved", "moved", "arrived", "cancelled"]
    assert kinds(diary) == [record.kind for record in diary.trail(booking.id)] == steps
    public = repr((diary.events(0), diary.trail(booking.id)))
    assert not re.search(rf"Meyer|0123|nervous|'{booking.code}'", public)


def test_a_write_is_checked_again_and_made_once(diary):
    first = book(diary, 6, "10:00", service="cleaning")
    assert book(diary, 6, "10:00", service="cleaning") == first
    assert book(diary, 6, "10:45", "In The Buffer") == Refusal.TAKEN
    other = book(diary, 6, "11:00", "Ann Other")
    assert diary.commit("move", Move(other, slot(6, "10:30")), {}) == Refusal.TAKEN
    assert diary.commit("visitor", Book(slot(6, "14:00", "surgery"), "A Visitor"), {}) == Refusal.STAFF_ONLY
    assert diary.bookings() == [first, other]
    assert kinds(diary) == ["booked", "booked"]


def test_the_database_itself_refuses_overlaps(diary):
    book(diary, 6, "10:00")
    later = book(diary, 6, "10:30")
    with pytest.raises(RefusedError), diary.transaction() as transaction:
        transaction.add(Book(slot(6, "09:45"), "Not Checked"))
    with pytest.raises(RefusedError), diary.transaction() as transaction:
        transaction.connection.execute(
            update(tables.bookings).filter_by(id=later.id).values(start_at=tables.bookings.c.start_at - 1)
        )
    assert kinds(diary) == ["booked", "booked"]
    assert diary.fault is None


@pytest.mark.parametrize("gets_through", [True, False])
def test_a_commit_whose_answer_is_lost_is_settled_by_its_key(diary, gets_through):
    def lose_the_answer(connection):
        if gets_through:
            connection.connection.commit()
        raise ConnectionResetError

    event.listen(diary.database.engine, "commit", lose_the_answer, once=True)
    booking = book(diary, 6, "10:00")
    assert diary.bookings() == [booking]
    assert kinds(diary) == ["booked"]
    assert diary.figures["reconciled"] == gets_through


def test_racing_processes_on_a_new_diary_never_overlap(sections, tmp_path, reopen):
    acknowledged = race(sections, tmp_path, processes=3, count=10)
    diary = reopen()
    assert sorted(chain(*acknowledged)) == sorted(booking.id for booking in diary.bookings())
    assert len(diary.bookings()) == 30
    assert overlaps(diary) == 0


def test_one_of_many_threads_gets_the_slot(diary):
    with ThreadPoolExecutor(6) as pool:
        outcomes = list(pool.map(lambda number: book(diary, 6, "10:00", f"Racer {number}"), range(6)))
    assert outcomes.count(Refusal.TAKEN) == 5


def test_a_killed_writer_loses_nothing_that_it_acknowledged(diary, sections, tmp_path):
    with writer(sections, tmp_path, "Killed Writer", 10_000) as process:
        process.stdout.readline()
        print(file=process.stdin, flush=True)
        acknowledged = {int(process.stdout.readline()) for _ in range(5)}
        process.kill()
    assert book(diary, 31, "16:30").id
    written = {booking.id for booking in diary.bookings()}
    assert acknowledged <= written == {row.payload["booking"]["id"] for row in diary.rows(select(tables.outbox))}


def test_calls_locks_and_notices_are_shared_as_they_should_be(diary, reopen):
    upstairs, call = reopen(kiosk="upstairs"), Call("call", Reason.PAIN, "Zoë Meyer")
    diary.call_staff(call)
    diary.call_staff(call)
    assert not diary.acknowledged("call")
    for name in ("Zoey Myer", "meyer, zoe"):
        diary.count_wrong_code(name)
    assert (upstairs.wrong_codes("Zoë Meyer"), upstairs.wrong_codes("Ann Other")) == (2, 0)
    with upstairs.transaction() as transaction:
        transaction.acknowledge("call")
        transaction.clear_lock("Zoë Meyer")
        transaction.delay(20)
        transaction.pause(True)
    assert diary.acknowledged("call")
    assert diary.wrong_codes("Zoey Myer") == 0
    assert (diary.notices(), upstairs.notices()) == (Notices(), Notices(True, 20))
    assert reopen(at(6, "08:00"), "upstairs").notices() == Notices(True, 0)
    diary.call_staff(replace(call, message="ring me"))
    assert [logged.call.message for logged in upstairs.calls(False, 10)] == ["ring me"]
    assert kinds(diary) == ["help", "acknowledged", "notices", "notices", "help"]


def test_wrong_codes_lapse_and_are_then_erased(diary, reopen):
    booking = book(diary, 20, "10:00")
    diary.count_wrong_code("Zoey Myer", [booking.id])
    assert (diary.wrong_codes("Zoë Meyer"), diary.wrong_codes_against(booking.id)) == (1, 1)
    later = reopen(at(13, "10:00"))
    assert (later.wrong_codes("Zoë Meyer"), later.wrong_codes_against(booking.id)) == (0, 0)
    later.expire()
    assert not diary.rows(select(tables.wrong_codes))


def test_clearing_a_misheard_name_unlocks_the_booking_that_it_locked_and_no_other(diary):
    hers, his = book(diary, 20, "10:00"), book(diary, 20, "11:00", "Omar Haddad")
    diary.count_wrong_code("So We Meyer", [hers.id])
    diary.count_wrong_code("Omar Haddad", [his.id])
    with diary.transaction() as transaction:
        transaction.clear_lock("So We Meyer")
    assert [(row.name, row.booking) for row in diary.rows(select(tables.wrong_codes))] == [
        ("Omar Haddad", None),
        (None, his.id),
    ]


def test_a_moved_booking_keeps_its_own_length(diary):
    long = book(diary, 9, "10:00")
    with diary.transaction() as transaction:
        end = int(at(9, "11:30").timestamp())
        transaction.upsert(tables.bookings, long.id, end_at=end, free_at=end)
    long = diary.booking(long.id)
    book(diary, 10, "11:00", "Omar Haddad")
    assert diary.commit("no room", Move(long, slot(10, "10:00")), {}) is Refusal.TAKEN
    assert diary.commit("room", Move(long, slot(10, "14:00")), {}).end == at(10, "15:30")


def test_no_flood_of_calls_hides_an_emergency(diary, reopen):
    diary.call_staff(Call("urgent", Reason.EMERGENCY))
    reopen(at(5, "10:30")).call_staff(Call("pain", Reason.PAIN))
    reopen(at(5, "11:00")).call_staff(Call("later", Reason.DELIVERY))
    assert [logged.call.key for logged in diary.calls(False, 2)] == ["urgent", "pain"]


def test_records_expire_but_a_write_is_kept_from_its_appointment(diary, reopen):
    diary.audit("visit", "turn", {"acts": {"yes"}})
    booking = book(diary, 31, "10:00", visit="visit")
    for days, kept in ((89, ["turn", "booked"]), (91, ["booked"]), (120, [])):
        reopen(NOW + timedelta(days=days)).expire()
        assert [record.kind for record in diary.trail(booking.id)] == kept
    assert diary.bookings() == [booking]


def test_a_backlog_of_old_records_goes_a_little_at_a_time(diary, reopen, monkeypatch):
    monkeypatch.setattr("frontdesk.diary.diary.EXPIRE_AT_ONCE", 2)
    for _ in range(3):
        diary.audit("visit", "old", {})
    later = reopen(NOW + timedelta(days=91))
    for kept in (["old", "new"], ["new", "new"]):
        later.audit("visit", "new", {})
        assert [record.kind for record in diary.trail_after(0)] == kept


def test_a_clock_that_jumps_ahead_drops_no_records(diary, reopen, monkeypatch):
    today = datetime.now(UTC)
    reopen(today).audit("visit", "turn", {})
    jumped = reopen(today + timedelta(days=400))
    monkeypatch.setattr("frontdesk.diary.diary.real_time", jumped.now)
    jumped.expire()
    assert [row.kind for row in diary.rows(select(tables.audit))] == ["turn"]


def test_the_migration_makes_the_tables_and_a_newer_diary_is_refused(diary, reopen):
    with diary.database.writing() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), tables.metadata)
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    changes = {(change[0] if isinstance(change, list) else change)[0] for change in differences}
    assert changes <= {"modify_nullable", "remove_index"}  # which only the migrations know of
    with pytest.raises(InputError, match="newer"):
        reopen()
