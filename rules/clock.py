"""A campaign's clock: a run of spans, each begun by an ST setting, pausing or advancing it."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from rules.situation import Moment


@dataclass(frozen=True, slots=True)
class Span:
    began: int  # Unix time
    story: int  # the seconds run by then
    night: int  # the nightfalls passed by then
    date: int  # what the campaign's calendar showed then, as Unix time
    running: bool  # whether it follows real time; story time and a paused clock stand still
    zone: str
    nightfall_hour: int

    def moment(self, real: int) -> Moment:
        return self._after(self._run(real), real)

    def calendar(self, real: int) -> datetime:
        return datetime.fromtimestamp(self.date + self._run(real), ZoneInfo(self.zone))

    def carried_to(self, real: int, skipping: int = 0) -> "Span":
        """The span that takes over at `real`, with the clock put forward by `skipping` seconds."""
        run = self._run(real) + skipping
        now = self._after(run, real)
        return replace(self, began=real, story=now.story, night=now.night, date=self.date + run)

    def nightfall(self, night: int) -> Moment:
        """When that night fell, or will fall, if no later span has begun by then."""
        run = self._nightfall_on(self._last_evening(self.date) + night - self.night) - self.date
        return Moment(self.story + run, self.began + run * self.running, night)

    def _run(self, real: int) -> int:
        return max(real - self.began, 0) * self.running

    def _after(self, run: int, real: int) -> Moment:
        nights = self._last_evening(self.date + run) - self._last_evening(self.date)
        return Moment(self.story + run, real, self.night + nights)

    def _last_evening(self, when: int) -> int:
        day = datetime.fromtimestamp(when, ZoneInfo(self.zone)).toordinal()
        return day if self._nightfall_on(day) <= when else day - 1

    def _nightfall_on(self, day: int) -> int:
        return int(datetime.combine(date.fromordinal(day), time(self.nightfall_hour), ZoneInfo(self.zone)).timestamp())
