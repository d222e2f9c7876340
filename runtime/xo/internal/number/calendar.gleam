//// Gregorian dates, as a year, a month and a day, and as days since 1970. Years
//// are counted from March here, so that a leap day comes last.

const days_in_400_years = 146_097

const days_before_1970 = 719_468

/// The divisor is positive.
pub fn floor_divide(dividend: Int, divisor: Int) -> Int {
  case dividend < 0 {
    True -> { dividend + 1 } / divisor - 1
    False -> dividend / divisor
  }
}

fn start_of_year(year: Int) -> Int {
  let leap_days =
    floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400)
  year * 365 + leap_days - days_before_1970
}

/// Every five months from March have 153 days.
fn start_of_month(months_after_march: Int) -> Int {
  { months_after_march * 153 + 2 } / 5
}

pub fn to_days(date: #(Int, Int, Int)) -> Int {
  let months = date.0 * 12 + date.1 - 3
  let year = floor_divide(months, 12)
  start_of_year(year) + start_of_month(months - year * 12) + date.2 - 1
}

pub fn to_date(days: Int) -> #(Int, Int, Int) {
  let estimate =
    floor_divide({ days + days_before_1970 } * 400, days_in_400_years)
  let year = year_of(days, estimate + 1)
  let day = days - start_of_year(year)
  let month = { day * 5 + 2 } / 153
  #(year + month / 10, { month + 2 } % 12 + 1, day - start_of_month(month) + 1)
}

fn year_of(days: Int, latest: Int) -> Int {
  case start_of_year(latest) <= days {
    True -> latest
    False -> year_of(days, latest - 1)
  }
}

/// Monday is 0.
pub fn weekday(days: Int) -> Int {
  days + 3 - floor_divide(days + 3, 7) * 7
}
