//! Moments as calendar dates, in UTC.

/// The last second of the year 9999.
const LATEST: u64 = 253_402_300_799;

/// A time in seconds since 1970, as `2026-01-31`.
pub(crate) fn date(unix_time: u64) -> String {
    // Years are counted from March, in eras of 400, which puts each leap day last.
    let days = unix_time.min(LATEST) / 86_400 + 719_468;
    let (era, day_of_era) = (days / 146_097, days % 146_097);
    let year = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - (365 * year + year / 4 - year / 100);
    let from_march = (5 * day_of_year + 2) / 153;
    let day = day_of_year - (153 * from_march + 2) / 5 + 1;
    let month = (from_march + 2) % 12 + 1;
    format!("{}-{month:02}-{day:02}", era * 400 + year + u64::from(month <= 2))
}

/// As `2026-01-31_18-05-09`, which sorts by age and suits every file system.
pub(super) fn file_stamp(unix_time: u64) -> String {
    let (hour, minute, second) = (unix_time / 3600 % 24, unix_time / 60 % 60, unix_time % 60);
    format!("{}_{hour:02}-{minute:02}-{second:02}", date(unix_time))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_follow_the_calendar() {
        assert_eq!(file_stamp(0), "1970-01-01_00-00-00");
        assert_eq!(file_stamp(951_868_799), "2000-02-29_23-59-59");
        assert_eq!(date(4_107_542_399), "2100-02-28");
        assert_eq!(date(4_107_542_400), "2100-03-01");
        assert_eq!(date(u64::MAX), "9999-12-31");
    }
}
