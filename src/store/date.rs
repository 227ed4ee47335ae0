//! Formats Unix times: in local time for the player, and in UTC for file names.

use chrono::{DateTime, Datelike, Local, NaiveDate, Timelike, Utc};

/// A day before the end of 9999, so that the year has four digits in every time zone.
const MAX_UNIX_TIME: u64 = 253_402_214_399;

fn moment(unix_time: u64) -> DateTime<Utc> {
    DateTime::from_timestamp(unix_time.min(MAX_UNIX_TIME) as i64, 0).unwrap_or_default()
}

fn day(date: &impl Datelike) -> String {
    format!("{}-{:02}-{:02}", date.year(), date.month(), date.day())
}

/// Formats a time as `2026-01-31`.
pub(crate) fn local_date(unix_time: u64) -> String {
    day(&moment(unix_time).with_timezone(&Local))
}

/// Like [`local_date`], in UTC.
pub(super) fn utc_date(unix_time: u64) -> String {
    day(&moment(unix_time))
}

/// Formats a time as `2026-01-31 18:05`.
pub(crate) fn local_time(unix_time: u64) -> String {
    let local = moment(unix_time).with_timezone(&Local);
    format!("{} {:02}:{:02}", day(&local), local.hour(), local.minute())
}

/// Formats a time as `2026-01-31_18-05-09`, which sorts by age and suits every file system.
pub(super) fn file_stamp(unix_time: u64) -> String {
    let utc = moment(unix_time);
    format!("{}_{:02}-{:02}-{:02}", day(&utc), utc.hour(), utc.minute(), utc.second())
}

/// Parses the time from a file name that starts with a [`file_stamp`].
pub(crate) fn time_of_file(name: &str) -> Option<u64> {
    let mut numbers = name.split(['-', '_', '.']).map(|number| number.parse::<u32>().ok());
    let mut next = || numbers.next().flatten();
    let date = NaiveDate::from_ymd_opt(next()?.try_into().ok()?, next()?, next()?)?;
    date.and_hms_opt(next()?, next()?, next()?)?.and_utc().timestamp().try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_for_its_time() {
        assert_eq!(file_stamp(0), "1970-01-01_00-00-00");
        assert_eq!(file_stamp(951_868_799), "2000-02-29_23-59-59");
        assert_eq!(file_stamp(u64::MAX), "9999-12-30_23-59-59");
        assert_eq!(time_of_file("2000-02-29_23-59-59_2.luamino"), Some(951_868_799));
        for name in ["2001-02-29_23-59-59.luamino", "1900-01-01_00-00-00", "mine.luamino", ""] {
            assert_eq!(time_of_file(name), None, "{name}");
        }
    }
}
