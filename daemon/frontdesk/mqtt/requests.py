"""Turns a message on `request/<op>` into its response. Whatever is wrong with it changes nothing."""

from contextlib import suppress

from pydantic import BaseModel, ValidationError

from frontdesk.core.bookings import DiaryUnavailableError
from frontdesk.diary import Diary
from frontdesk.diary.records import Json, slot_json
from frontdesk.diary.transaction import RefusedError
from frontdesk.errors import InputError
from frontdesk.mqtt.link import Message
from frontdesk.mqtt.operations import OPERATIONS, Operation, RequestId

LARGEST_REQUEST = 8192  # bytes


class _Envelope(BaseModel):
    id: RequestId | None = None


def respond(diary: Diary, operation: str, request: Message, enabled: bool, overdue: bool = False) -> Json:
    """One that is `overdue` is answered at once, without the diary."""
    if len(request.payload) > LARGEST_REQUEST:
        return {"id": None, **_failure("too_large", f"A request may have at most {LARGEST_REQUEST} bytes.")}
    try:
        request_id = _Envelope.model_validate_json(request.payload).id
    except ValidationError as error:
        return {"id": None, **_invalid(error)}
    return {"id": request_id, **_outcome(diary, operation, request, enabled, overdue)}


def too_large_to_send(response: Json) -> Json:
    return {"id": response["id"], **_failure("too_large", "The broker takes no answer this large: ask for less.")}


def _outcome(diary: Diary, operation: str, request: Message, enabled: bool, overdue: bool) -> Json:
    if not enabled:
        return _failure("disabled", "Staff operations are off: set mqtt.staff_operations.")
    if request.retained:
        return _failure("retained", "A retained request is never carried out.")
    if operation not in OPERATIONS:
        return _failure("unknown", f"There is no such operation. There are: {', '.join(OPERATIONS)}.")
    try:
        return {
            "ok": True,
            "result": _perform(OPERATIONS[operation].model_validate_json(request.payload), diary, overdue),
        }
    except ValidationError as error:
        return _invalid(error)
    except DiaryUnavailableError:
        if overdue and not diary.fault:
            return _failure("busy", "The kiosk could not get to this in time, and did nothing. Send it again.")
        return _failure("unavailable", "The diary does not answer. Send the same request again: it acts only once.")
    except RefusedError as error:
        return _failure(error.refusal.value, str(error), nearest=[slot_json(slot) for slot in error.nearest])
    except InputError as error:
        return _failure("invalid", str(error))


def _perform(operation: Operation, diary: Diary, overdue: bool) -> Json:
    if not overdue:
        with suppress(DiaryUnavailableError):
            return operation.perform(diary)
    return operation.without_diary(diary.switchboard)


def _invalid(error: ValidationError) -> Json:
    return _failure("invalid", "; ".join(": ".join([*map(str, e["loc"]), e["msg"]]) for e in error.errors()))


def _failure(code: str, message: str, **more: object) -> Json:
    return {"ok": False, "error": {"code": code, "message": message, **more}}
