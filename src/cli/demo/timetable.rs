//! The demo's trains. Everything follows from the time, so every run is the same.

use repaint::Color;

/// The minute of the day at which the demo starts.
pub const FIRST_MINUTE: u64 = 8 * 60 + 41;
/// The minutes from one train to the next.
const HEADWAY: u64 = 3;

pub struct Route {
    pub line: &'static str,
    pub color: Color,
    pub destination: &'static str,
    pub via: &'static str,
}

const fn route(line: &'static str, rgb: u32, to: &'static str, via: &'static str) -> Route {
    Route {
        line,
        color: Color::hex(rgb),
        destination: to,
        via,
    }
}

const ROUTES: [Route; 11] = [
    route("IC", 0xe5484d, "Amsterdam", "Utrecht · Schiphol"),
    route(
        "S1",
        0x30a46c,
        "Airport ✈",
        "Exhibition Centre · Terminal 2",
    ),
    route("EC", 0x8e4ec6, "Zürich", "Mannheim · Basel"),
    route("R7", 0x0090ff, "Old Harbour", "Market Square · Ferry Pier"),
    route("IC", 0xe5484d, "København", "Hamburg · Odense"),
    route("S4", 0xf76b15, "University", "Museum · Botanic Garden"),
    route("EC", 0x8e4ec6, "Kraków", "Berlin · Wrocław"),
    route("S1", 0x30a46c, "Lakeside", "Stadium · North Park"),
    route("IC", 0xe5484d, "Paris", "Liège · Bruxelles"),
    route("R2", 0x12a594, "Pine Valley", "Mill Bridge · Upper Falls"),
    route("EC", 0x8e4ec6, "Praha", "Dresden · Děčín"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    OnTime,
    Delayed(u64),
    Boarding,
}

/// The trains of the day, numbered from the first that the demo shows.
#[derive(Clone, Copy)]
pub struct Train(pub u64);

impl Train {
    /// The first that has not left by `minute`.
    pub fn next(minute: u64) -> Self {
        Self((minute - FIRST_MINUTE) / HEADWAY)
    }

    pub fn route(self) -> &'static Route {
        &ROUTES[(self.0 % ROUTES.len() as u64) as usize]
    }

    pub fn minute(self) -> u64 {
        FIRST_MINUTE + (self.0 + 1) * HEADWAY - 1
    }

    pub fn platform(self) -> u64 {
        (self.0 * 5 + 3) % 12 + 1
    }

    /// Every fifth train is late at first, and makes up the time as it nears.
    pub fn status(self, minute: u64) -> Status {
        match self.minute().saturating_sub(minute) {
            ..=2 => Status::Boarding,
            wait @ 5.. if self.0 % 5 == 4 => Status::Delayed(wait / 2),
            _ => Status::OnTime,
        }
    }
}

/// A minute as a clock shows it, with `colon` between the hours and the minutes.
pub fn clock_time(minute: u64, colon: char) -> String {
    format!("{:02}{colon}{:02}", minute / 60 % 24, minute % 60)
}
