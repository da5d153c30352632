"""What an import did, or would do."""

from frontdesk.diary.records import Block, Json, minute, slot_json, staff_block
from frontdesk.files import Remark
from frontdesk.transfer.entries import told_once
from frontdesk.transfer.meaning import Absence
from frontdesk.transfer.plan import Change, Plan


def report_json(plan: Plan, warnings: list[Remark], written: bool) -> Json:
    return {
        "written": written,
        **_counts(plan),
        "bookings": [_change_json(change) for change in plan.changes],
        "blocks": [
            {"practitioner": a.practitioner, "start": minute(a.start), "end": minute(a.end), "note": a.note}
            for a in plan.absences
        ],
        "removed_blocks": [staff_block(block) for block in plan.blocking.removed],
        "warnings": [warning._asdict() for warning in warnings],
    }


def report_text(plan: Plan, warnings: list[Remark], written: bool) -> str:
    preview = [] if written else [*map(_change_line, plan.changes), *(_block_line(a, "blocked") for a in plan.absences)]
    unblocked = [_block_line(block, "unblocked") for block in plan.blocking.removed]
    counts = "new bookings {new}, changed {changed}, blocks {blocked}. Already in the diary: {known}.".format(
        **_counts(plan)
    )
    warned = [f"Warning, {warning}" for warning in told_once(warnings)]
    return "\n".join([*preview, *unblocked, *warned, f"{'Imported' if written else 'Would import'}: {counts}"])


def _counts(plan: Plan) -> dict[str, int]:
    changed = sum(change.replaces is not None for change in plan.changes)
    return {"new": len(plan.changes) - changed, "changed": changed, "blocked": len(plan.absences), "known": plan.known}


def _change_json(change: Change) -> Json:
    wanted = change.wanted
    return {
        **slot_json(wanted.slot),
        "end": minute(wanted.end),
        "status": wanted.status.value,
        "name": wanted.name,
        "phone": wanted.phone,
        "notes": list(wanted.notes),
        "replaces": change.replaces and change.replaces.id,
    }


def _change_line(change: Change) -> str:
    wanted, slot = change.wanted, change.wanted.slot
    return (
        f"{slot.start:%a %Y-%m-%d %H:%M}-{wanted.end:%H:%M}  {wanted.status:9}  "
        f"{wanted.name}, {slot.service} with {slot.practitioner}"
    ) + (f" (changes booking {change.replaces.id})" if change.replaces else "")


def _block_line(absence: Absence | Block, verb: str) -> str:
    period = f"{absence.start:%a %Y-%m-%d %H:%M} to {absence.end:%a %Y-%m-%d %H:%M}"
    return f"{period}  {verb} for {absence.practitioner}" + (f": {absence.note}" if absence.note else "")
