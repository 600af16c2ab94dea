//! The events of the calendar. It is watched only while one of them has a script.

use nwhost_types::ObjectId;

use super::HookEvent::{self, *};
use crate::{Date, DayPart, Task, World};

const EVENTS: [HookEvent; 6] =
    [CalendarHour, CalendarDay, CalendarMonth, CalendarYear, CalendarDawn, CalendarDusk];

impl World {
    /// Has the calendar looked at when the next hour begins, or when a script sets it past that.
    pub(super) fn watch_calendar(&mut self) {
        if EVENTS.into_iter().any(|event| self.scheduler.is_hooked(event))
            && !std::mem::replace(&mut self.scheduler.hooks.is_watching_calendar, true)
        {
            let clock = self.objects.clock;
            let task = Task::Calendar(Box::new((clock.date(), clock.part_of_day())));
            self.scheduler.post(clock.ms_until_next_hour(), ObjectId::MODULE, task);
        }
    }

    /// Raises an event for each thing that differs from an earlier reading.
    pub(crate) fn compare_calendar(&mut self, (old, old_part): (Date, DayPart)) {
        let (new, part) = (self.objects.clock.date(), self.objects.clock.part_of_day());
        let fields = |date: Date| [date.hour, date.day, date.month, date.year];
        for (event, (old, new)) in EVENTS.into_iter().zip(fields(old).into_iter().zip(fields(new))) {
            if old != new
                && let Some(hook) = self.scheduler.hook(event, ObjectId::MODULE)
            {
                self.scheduler.raise(hook.with("OLD", old).with("NEW", new));
            }
        }
        for (event, own) in [(CalendarDawn, DayPart::Dawn), (CalendarDusk, DayPart::Dusk)] {
            if part == own
                && old_part != own
                && let Some(hook) = self.scheduler.hook(event, ObjectId::MODULE)
            {
                self.scheduler.raise(hook);
            }
        }
        self.scheduler.hooks.is_watching_calendar = false;
        self.watch_calendar();
    }
}
