//! The moment at which a plan is looked at.

use std::sync::OnceLock;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

pub struct Now {
    timestamp: Timestamp,
    /// Finding the system's zone takes as long as checking a plan, and most checks need none.
    find_zone: fn() -> TimeZone,
    local: OnceLock<ZonedDateTime>,
}

impl Now {
    pub fn new(timestamp: Timestamp, find_zone: fn() -> TimeZone) -> Self {
        Self { timestamp, find_zone, local: OnceLock::new() }
    }

    pub fn timestamp(&self) -> Timestamp {
        self.timestamp
    }

    pub fn local(&self) -> &ZonedDateTime {
        self.local.get_or_init(|| self.timestamp.to_zoned_datetime((self.find_zone)()))
    }
}
