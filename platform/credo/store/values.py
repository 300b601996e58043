"""Packs lists of Neo4j's values as MessagePack, which has no times and no points of its own."""

from datetime import UTC, timedelta, timezone
from typing import Any

import msgpack
import pytz
from neo4j.spatial import CartesianPoint, Point, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time

from credo.model import CredoError

#: These numbers are in dumps, and never change.
_DATE, _TIME, _DATE_TIME, _DURATION, _CARTESIAN, _WGS84 = range(6)


def pack(value: Any) -> bytes:
    # Without strict types, durations and points would pass for the tuples that they are.
    return bytes(msgpack.packb(value, default=_extension, strict_types=True))


def unpack(packed: bytes) -> Any:
    return msgpack.unpackb(packed, ext_hook=_extended)


def _extension(value: Any) -> Any:
    parts: list[Any]
    match value:
        case Date():
            code, parts = _DATE, [*value.year_month_day]
        case Time():
            code, parts = _TIME, [_zone(value), *value.hour_minute_second_nanosecond]
        case DateTime():
            # In the hour that a zone has twice, only UTC tells which moment is meant.
            utc = value.astimezone(UTC) if value.tzinfo else value
            clock = *utc.year_month_day, *utc.hour_minute_second_nanosecond
            code, parts = _DATE_TIME, [_zone(value), *clock]
        case Duration():
            code, parts = _DURATION, [value.months, value.days, value.seconds, value.nanoseconds]
        case Point():
            code, parts = _WGS84 if isinstance(value, WGS84Point) else _CARTESIAN, [*value]
        case _:
            # The driver leaves a placeholder for a time that Python has no value for.
            raise CredoError(
                "cannot dump a property with a year outside 1 to 9999, or with a time zone that"
                " pytz does not know; mend it in Cypher"
            )
    return msgpack.ExtType(code, pack(parts))


def _extended(code: int, packed: bytes) -> Any:
    parts = unpack(packed)
    if code == _DATE:
        return Date(*parts)
    if code == _TIME:
        zone, *clock = parts
        return Time(*clock).replace(tzinfo=None if zone is None else pytz.FixedOffset(zone))
    if code == _DATE_TIME:
        return _date_time(DateTime(*parts[1:]), parts[0])
    if code == _DURATION:
        months, days, seconds, nanoseconds = parts
        return Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)
    return {_CARTESIAN: CartesianPoint, _WGS84: WGS84Point}[code](parts)


def _date_time(moment: DateTime, zone: str | int | None) -> DateTime:
    if zone is None:
        return moment
    # The driver would send pytz's offset 0 as the zone UTC, which Cypher takes for another value.
    there = pytz.timezone(zone) if isinstance(zone, str) else timezone(timedelta(minutes=zone))
    return moment.replace(tzinfo=UTC).astimezone(there)


def _zone(value: Time | DateTime) -> str | int | None:
    """Give the name of a value's time zone or else its offset in minutes, if it has either."""
    if (offset := value.utcoffset()) is None:
        return None
    # The driver gives one object for the zone UTC and for the offset 0, which `datetime()` has.
    name: str | None = getattr(value.tzinfo, "zone", None)
    return name if name and value.tzinfo is not pytz.utc else offset // timedelta(minutes=1)
