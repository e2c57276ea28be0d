//! `time`, with MicroPython's ticks.

use core::time::Duration;

use super::record::{STRUCT_TIME, new_record};
use crate::prelude::*;

pub static TIME: NativeModule =
    NativeModule::new("time").functions(&[&TIME_FUNCTIONS]).types(&[&[&STRUCT_TIME]]).constants(&[
        #[cfg(feature = "full-library")]
        ("asctime", Constant::Made(|vm| vm.import_member("_strftime", "asctime"))),
        #[cfg(feature = "full-library")]
        ("ctime", Constant::Made(|vm| vm.import_member("_strftime", "ctime"))),
        #[cfg(feature = "full-library")]
        ("strftime", Constant::Made(|vm| vm.import_member("_strftime", "strftime"))),
    ]);

/// Ticks wrap here, as on MicroPython's Pico, which keeps them small ints.
const TICKS_PERIOD: isize = 1 << 30;
const SECONDS_PER_DAY: i64 = 86_400;
/// About a million years either side of 1970, which keeps days within 32 bits.
const MOST_YEARS: i32 = 1_000_000;

/// Days since 1970 began. `month` counts from 0, and may lie outside the year.
fn days_before(year: i32, month: i32) -> i32 {
    // Counting from March puts the leap day last.
    let (year, month) = (year + (month - 2).div_euclid(12), (month - 2).rem_euclid(12));
    year * 365 + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400) + (153 * month + 2) / 5 - 719_468
}

fn broken_down<'s>(seconds: Option<Handle>, is_local: bool, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let seconds = match seconds.and_then(Handle::unless_none) {
        Some(given) => libm::floor(seconds_of(given, vm)?) as i64,
        None => vm.platform().wall_clock().as_secs() as i64,
    };
    if seconds.unsigned_abs() > MOST_YEARS as u64 * 365 * SECONDS_PER_DAY as u64 {
        return raise!(vm, OverflowError, "timestamp out of range for platform time_t");
    }
    let (offset, is_summer) = if is_local { vm.platform().time_zone(seconds) } else { (0, false) };
    let seconds = seconds + i64::from(offset);
    let (days, time) = (seconds.div_euclid(SECONDS_PER_DAY) as i32, seconds.rem_euclid(SECONDS_PER_DAY) as i32);
    let mut year = 1970 + days.div_euclid(if days < 0 { 366 } else { 365 }) + 1;
    while days_before(year, 0) > days {
        year -= 1;
    }
    let month = (0..12).rfind(|&month| days_before(year, month) <= days).unwrap_or(0);
    let (day, day_of_year) = (days - days_before(year, month) + 1, days - days_before(year, 0) + 1);
    let fields = [
        year,
        month + 1,
        day,
        time / 3600,
        time / 60 % 60,
        time % 60,
        (days + 3).rem_euclid(7),
        day_of_year,
        is_summer.into(),
    ];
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

fn as_seconds(time: Duration) -> f64 {
    time.as_secs() as f64 + f64::from(time.subsec_nanos()) / 1e9
}

fn as_nanoseconds(time: Duration) -> i64 {
    (time.as_secs() as i64).wrapping_mul(1_000_000_000).wrapping_add(time.subsec_nanos().into())
}

fn ticks(per_second: u32, vm: &Vm) -> isize {
    let now = vm.platform().monotonic();
    let fraction = now.subsec_nanos() / (1_000_000_000 / per_second);
    (now.as_secs() as u32).wrapping_mul(per_second).wrapping_add(fraction) as isize & (TICKS_PERIOD - 1)
}

fn sleep_for(duration: Duration, vm: &mut Vm) -> Result<()> {
    vm.poll()?;
    vm.platform().sleep(duration);
    vm.poll()
}

fn sleep_ticks(count: isize, per_second: usize, vm: &mut Vm) -> Result<()> {
    let count = count.max(0) as usize;
    sleep_for(
        Duration::new((count / per_second) as u64, (count % per_second * (1_000_000_000 / per_second)) as u32),
        vm,
    )
}

struct Time;

#[functions(TIME)]
impl Time {
    fn time<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let now = vm.platform().wall_clock();
        if vm.in_micropython_module() { vm.new_int(now.as_secs() as i64) } else { vm.new_float(as_seconds(now)) }
    }

    fn time_ns(vm: &mut Vm) -> i64 {
        as_nanoseconds(vm.platform().wall_clock())
    }

    fn monotonic(vm: &mut Vm) -> f64 {
        as_seconds(vm.platform().monotonic())
    }

    fn monotonic_ns(vm: &mut Vm) -> i64 {
        as_nanoseconds(vm.platform().monotonic())
    }

    fn perf_counter(vm: &mut Vm) -> f64 {
        Time::monotonic(vm)
    }

    fn perf_counter_ns(vm: &mut Vm) -> i64 {
        Time::monotonic_ns(vm)
    }

    fn process_time(vm: &mut Vm) -> f64 {
        as_seconds(vm.platform().processor_time())
    }

    fn sleep(seconds: Handle, vm: &mut Vm) -> Result<()> {
        match seconds_of(seconds, vm)? {
            ..0.0 => raise!(vm, ValueError, "sleep length must be non-negative"),
            9.3e9.. => raise!(vm, OverflowError, "timestamp out of range for platform time_t"),
            seconds => sleep_for(Duration::new(seconds as u64, ((seconds - libm::floor(seconds)) * 1e9) as u32), vm),
        }
    }

    fn sleep_ms(milliseconds: isize, vm: &mut Vm) -> Result<()> {
        sleep_ticks(milliseconds, 1_000, vm)
    }

    fn sleep_us(microseconds: isize, vm: &mut Vm) -> Result<()> {
        sleep_ticks(microseconds, 1_000_000, vm)
    }

    fn ticks_ms(vm: &mut Vm) -> isize {
        ticks(1_000, vm)
    }

    fn ticks_us(vm: &mut Vm) -> isize {
        ticks(1_000_000, vm)
    }

    fn ticks_cpu(vm: &mut Vm) -> isize {
        Time::ticks_us(vm)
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

    fn gmtime<'s>(seconds: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        broken_down(seconds, false, vm)
    }

    fn localtime<'s>(seconds: Option<Handle>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        broken_down(seconds, true, vm)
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
        for (index, field) in fields.iter_mut().enumerate() {
            let most = if index < 2 { MOST_YEARS } else { i32::MAX } as u64;
            *field = vm.root(time.view(vm).items()[index].get()).to_i64(vm)?;
            if field.unsigned_abs() > most {
                return raise!(vm, OverflowError, "mktime argument out of range");
            }
        }
        let [year, month, day, hour, minute, second] = fields;
        let days = i64::from(days_before(year as i32, month as i32 - 1)) + day - 1;
        let local = days * SECONDS_PER_DAY + hour * 3600 + minute * 60 + second;
        // The offset depends on the answer, so a first guess finds the side of any change of the clocks.
        let guess = local - i64::from(vm.platform().time_zone(local).0);
        let seconds = local - i64::from(vm.platform().time_zone(guess).0);
        if is_micropython { vm.new_int(seconds) } else { vm.new_float(seconds as f64) }
    }
}
