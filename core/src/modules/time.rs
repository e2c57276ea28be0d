//! `time`, with MicroPython's ticks.

use core::time::Duration;

use super::record::{STRUCT_TIME, new_record};
use crate::features::HAS_OS;
use crate::prelude::*;

pub static TIME: NativeModule =
    NativeModule::new("time").functions(&[&TIME_FUNCTIONS]).types(&[&[&STRUCT_TIME]]).constants(&[
        #[cfg(feature = "strftime")]
        ("asctime", Constant::Borrowed(&"_strftime")),
        #[cfg(feature = "strftime")]
        ("ctime", Constant::Borrowed(&"_strftime")),
        #[cfg(feature = "strftime")]
        ("strftime", Constant::Borrowed(&"_strftime")),
    ]);

/// Ticks wrap here, as on MicroPython's Pico, which keeps them small ints.
const TICKS_PERIOD: isize = 1 << 30;
const SECONDS_PER_DAY: i64 = 86_400;
/// About a million years either side of 1970, which keeps days within 32 bits.
const MOST_YEARS: i32 = 1_000_000;

/// Days since 1970 began. `month` counts from 0, and may lie outside the year.
fn days_before(year: i32, month: i32) -> i32 {
    // Counting from March puts the leap day last, and starting whole cycles early keeps it all positive.
    const CYCLES: u32 = 3_000;
    let months = (year * 12 + month - 2 + CYCLES as i32 * 400 * 12) as u32;
    let (year, month) = (months / 12, months % 12);
    let days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5;
    days.wrapping_sub(CYCLES * 146_097 + 719_468) as i32
}

/// The items of a `struct_time` in UTC, for a time within a million years of 1970.
pub fn calendar_fields(seconds: i64) -> [i32; 9] {
    let days = seconds.div_euclid(SECONDS_PER_DAY) as i32;
    let time = (seconds as i32).wrapping_sub(days.wrapping_mul(SECONDS_PER_DAY as i32));
    let mut year = 1971 + days / if days < 0 { 366 } else { 365 };
    while days_before(year, 0) > days {
        year -= 1;
    }
    let month = (0..12).rfind(|&month| days_before(year, month) <= days).unwrap_or(0);
    let (day, day_of_year) = (days - days_before(year, month) + 1, days - days_before(year, 0) + 1);
    [year, month + 1, day, time / 3600, time / 60 % 60, time % 60, (days + 3).rem_euclid(7), day_of_year, 0]
}

/// Seconds since 1970 began, from the first six of those items. They may lie outside their usual ranges.
pub fn calendar_seconds([year, month, rest @ ..]: [i32; 6]) -> i64 {
    let add = |sum, (field, per_larger): (&i32, &u8)| sum * i64::from(*per_larger) + i64::from(*field);
    rest.iter().zip(&[1, 24, 60, 60]).fold(i64::from(days_before(year, month - 1) - 1), add)
}

#[inline(never)]
fn wall_clock(vm: &Vm) -> Duration {
    vm.platform().wall_clock()
}

#[inline(never)]
fn monotonic(vm: &Vm) -> Duration {
    vm.platform().monotonic()
}

fn time_zone(seconds: i64, vm: &Vm) -> (i32, bool) {
    if HAS_OS { vm.platform().time_zone(seconds) } else { (0, false) }
}

fn broken_down<'s>(seconds: Option<Handle>, is_local: bool, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let seconds = match seconds.and_then(Handle::unless_none) {
        Some(given) => round_down(seconds_of(given, vm)?),
        None => wall_clock(vm).as_secs() as i64,
    };
    if seconds.unsigned_abs() > MOST_YEARS as u64 * 365 * SECONDS_PER_DAY as u64 {
        return raise!(vm, OverflowError, "timestamp out of range for platform time_t");
    }
    let (offset, is_summer) = if is_local { time_zone(seconds, vm) } else { (0, false) };
    let mut fields = calendar_fields(seconds + i64::from(offset));
    fields[8] = is_summer.into();
    let mut items = [Handle::NONE; 9];
    for (item, field) in items.iter_mut().zip(fields) {
        *item = vm.new_int(field.into())?;
    }
    if vm.in_micropython_module() { Ok(vm.new_tuple(&items[..8])?.any()) } else { new_record(&STRUCT_TIME, &items, vm) }
}

fn seconds_of(number: Handle, vm: &mut Vm) -> Result<f64> {
    let is_float = number.is_instance_of(crate::types::float::FLOAT.handle(), vm);
    let seconds = if is_float { number } else { number.index(vm)? }.to_f64(vm)?;
    if seconds.is_nan() { raise!(vm, ValueError, "Invalid value NaN (not a number)") } else { Ok(seconds) }
}

#[inline(never)]
fn round_down(number: f64) -> i64 {
    libm::floor(number) as i64
}

fn as_seconds(time: Duration) -> f64 {
    time.as_secs() as i64 as f64 + f64::from(time.subsec_nanos()) / 1e9
}

#[inline(never)]
fn as_nanoseconds(time: Duration) -> i64 {
    (time.as_secs() as i64).wrapping_mul(1_000_000_000).wrapping_add(time.subsec_nanos().into())
}

fn ticks(count: u64) -> isize {
    count as isize & (TICKS_PERIOD - 1)
}

/// An item of a time tuple, which may lie outside its usual range.
#[inline(never)]
fn field(time: Handle<Tuple>, index: usize, vm: &mut Vm) -> Result<i32> {
    let most = if index < 2 { MOST_YEARS } else { i32::MAX };
    match vm.load(&time.view(vm).items()[index]).to_isize(vm)? {
        number if number.unsigned_abs() <= most as usize => Ok(number as i32),
        _ => raise!(vm, OverflowError, "mktime argument out of range"),
    }
}

struct Time;

#[functions(TIME)]
impl Time {
    fn time<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let now = wall_clock(vm);
        if vm.in_micropython_module() { vm.new_int(now.as_secs() as i64) } else { vm.new_float(as_seconds(now)) }
    }

    fn time_ns(vm: &mut Vm) -> i64 {
        as_nanoseconds(wall_clock(vm))
    }

    #[name("monotonic perf_counter")]
    fn monotonic(vm: &mut Vm) -> f64 {
        as_seconds(monotonic(vm))
    }

    #[name("monotonic_ns perf_counter_ns")]
    fn monotonic_ns(vm: &mut Vm) -> i64 {
        as_nanoseconds(monotonic(vm))
    }

    fn process_time(vm: &mut Vm) -> f64 {
        as_seconds(vm.platform().processor_time())
    }

    fn sleep(seconds: Handle, vm: &mut Vm) -> Result<()> {
        match seconds_of(seconds, vm)? {
            ..0.0 => raise!(vm, ValueError, "sleep length must be non-negative"),
            9.3e9.. => raise!(vm, OverflowError, "timestamp out of range for platform time_t"),
            seconds => vm.sleep(round_down(seconds * 1e6 + 0.999) as u64),
        }
    }

    fn sleep_ms(count: isize, vm: &mut Vm) -> Result<()> {
        vm.sleep((count.max(0) as u64).min(u64::MAX / 1_000) * 1_000)
    }

    fn sleep_us(count: isize, vm: &mut Vm) -> Result<()> {
        vm.sleep(count.max(0) as u64)
    }

    fn ticks_ms(vm: &mut Vm) -> isize {
        ticks(vm.platform().micros() / 1_000)
    }

    #[name("ticks_us ticks_cpu")]
    fn ticks_us(vm: &mut Vm) -> isize {
        ticks(vm.platform().micros())
    }

    fn ticks_add(ticks: isize, delta: isize, vm: &mut Vm) -> Result<isize> {
        if delta.unsigned_abs() >= TICKS_PERIOD as usize / 2 {
            return raise!(vm, OverflowError, "ticks interval overflow");
        }
        Ok(ticks.wrapping_add(delta) & (TICKS_PERIOD - 1))
    }

    fn ticks_diff(end: isize, start: isize) -> isize {
        (end.wrapping_sub(start).wrapping_add(TICKS_PERIOD / 2) & (TICKS_PERIOD - 1)) - TICKS_PERIOD / 2
    }

    #[name("gmtime localtime")]
    fn calendar_time<'s>(#[which] which: usize, seconds: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        broken_down(seconds, which != 0, vm)
    }

    fn mktime<'s>(time: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let is_micropython = vm.in_micropython_module();
        if !time.is::<Tuple>() && !is_micropython {
            return raise!(vm, TypeError, "Tuple or struct_time argument required");
        }
        let time = time.to_tuple(vm)?;
        if !(9 - usize::from(is_micropython)..=9).contains(&time.view(vm).len()) {
            return raise!(vm, TypeError, "mktime(): illegal time tuple argument");
        }
        let mut fields = [0; 6];
        for (index, slot) in fields.iter_mut().enumerate() {
            *slot = field(time, index, vm)?;
        }
        let local = calendar_seconds(fields);
        // The offset depends on the answer, so a first guess finds the side of any change of the clocks.
        let guess = local - i64::from(time_zone(local, vm).0);
        let seconds = local - i64::from(time_zone(guess, vm).0);
        if is_micropython { vm.new_int(seconds) } else { vm.new_float(seconds as f64) }
    }
}
