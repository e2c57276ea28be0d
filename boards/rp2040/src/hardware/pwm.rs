//! PWM. Eight slices each have a counter and two channels, and pins 16 apart share a channel.

use core::cmp::Ordering;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use anthill_machine::board::{DutyUnit, Pwm};
use embassy_rp::pac::PWM;
use embassy_rp::pac::io::regs::GpioCtrl;
use embassy_rp::pac::io::vals::Outover;
use embassy_rp::pac::pwm::Channel as Slice;
use embassy_rp::pac::pwm::regs::{ChCc, ChCsr, ChDiv, ChTop};

use super::{Rp2040, frequency, gpio};

const FUNCTION: u8 = 4;
const SLICES: u8 = 8;
/// The divider counts in sixteenths.
const UNDIVIDED: u32 = 16;
const LARGEST_DIVIDER: u32 = 0xfff;
/// Few enough that a channel's 16 bits can exceed the counter, for a duty of 100%.
const MOST_STEPS: u32 = 65_534;
const TOP_AT_RESET: ChTop = ChTop(0xffff);
const FULL_DUTY: u32 = 65_535;
const NANOS_PER_SECOND: u32 = 1_000_000_000;

/// The duty that each channel was given, so that it outlasts a change of frequency. It is 0 until there is one.
static DUTIES: [AtomicU32; 2 * SLICES as usize] = [const { AtomicU32::new(0) }; _];
const IS_FRACTION: u32 = 1 << 30;
const IS_NANOS: u32 = 1 << 31;
const AMOUNT: u32 = IS_FRACTION - 1;
/// A bit for each pin.
static RUNNING: AtomicU32 = AtomicU32::new(0);
/// The pins of the first channel, and those of the first slice.
const PINS_OF_CHANNEL: u32 = 1 | 1 << 16;
const PINS_OF_SLICE: u32 = PINS_OF_CHANNEL | PINS_OF_CHANNEL << 1;

fn slice(pin: u8) -> Slice {
    PWM.ch(usize::from(pin / 2 % SLICES))
}

fn duty_of(pin: u8) -> &'static AtomicU32 {
    &DUTIES[usize::from(pin) % DUTIES.len()]
}

fn steps(pin: u8) -> u32 {
    slice(pin).top().read().0 + 1
}

/// `a * b / c`, rounded.
#[inline(never)]
fn scale(a: u32, b: u32, c: u32) -> u32 {
    let c = u64::from(c.max(1));
    ((u64::from(a) * u64::from(b) + c / 2) / c).try_into().unwrap_or(u32::MAX)
}

fn steps_per_second(pin: u8) -> u32 {
    scale(frequency::of_processor(), UNDIVIDED, slice(pin).div().read().0)
}

fn apply_duty(pin: u8) {
    let (duty, steps) = (duty_of(pin).load(Relaxed), steps(pin));
    let level = match duty & IS_NANOS {
        0 => ((duty & AMOUNT).min(FULL_DUTY) * steps + FULL_DUTY / 2) / FULL_DUTY,
        _ => scale(duty & AMOUNT, steps_per_second(pin), NANOS_PER_SECOND),
    };
    let (level, shift) = (level.min(steps).min(0xffff), pin % 2 * 16);
    slice(pin).cc().modify(|levels| levels.0 = levels.0 & !(0xffff << shift) | level << shift);
}

impl Pwm for Rp2040 {
    fn connect_pwm(&self, pin: u8, inverted: bool) {
        if RUNNING.load(Relaxed) & PINS_OF_CHANNEL << (pin % 16) == 0 {
            duty_of(pin).store(0, Relaxed);
            apply_duty(pin);
            let mut control = GpioCtrl(FUNCTION.into());
            control.set_outover(idle_level(inverted));
            gpio::select_with(pin, control);
        } else {
            gpio::select(pin, FUNCTION);
        }
    }

    fn pwm_channel(&self, pin: u8) -> (u8, u8) {
        (pin / 2 % SLICES, pin % 2)
    }

    fn pwm_frequency(&self, pin: u8) -> u32 {
        scale(frequency::of_processor(), UNDIVIDED, slice(pin).div().read().0 * steps(pin))
    }

    fn set_pwm_frequency(&self, pin: u8, hertz: u32) -> Result<(), Ordering> {
        let clock = frequency::of_processor();
        if hertz > clock / 2 {
            return Err(Ordering::Greater);
        }
        // The smallest divider leaves the most steps, and so the finest duty.
        let divider = scale(clock, UNDIVIDED, hertz).div_ceil(MOST_STEPS).max(UNDIVIDED);
        if divider > LARGEST_DIVIDER {
            return Err(Ordering::Less);
        }
        slice(pin).div().write_value(ChDiv(divider));
        slice(pin).top().write_value(ChTop(scale(clock, UNDIVIDED, divider * hertz) - 1));
        apply_duty(pin);
        apply_duty(pin ^ 1);
        Ok(())
    }

    fn duty(&self, pin: u8, unit: DutyUnit) -> u32 {
        let level = slice(pin).cc().read().0 >> (pin % 2 * 16) & 0xffff;
        match unit {
            DutyUnit::Fraction => scale(level, FULL_DUTY, steps(pin)),
            DutyUnit::Nanos => scale(level, NANOS_PER_SECOND, steps_per_second(pin)),
        }
    }

    fn set_duty(&self, pin: u8, unit: DutyUnit, duty: u32) {
        duty_of(pin).store(duty.min(AMOUNT) | if unit == DutyUnit::Nanos { IS_NANOS } else { IS_FRACTION }, Relaxed);
        apply_duty(pin);
    }

    fn run_pwm(&self, pin: u8, running: bool, inverted: bool) {
        let running = running && duty_of(pin).load(Relaxed) != 0;
        let all = RUNNING.load(Relaxed) & !(1 << pin) | u32::from(running) << pin;
        RUNNING.store(all, Relaxed);
        slice(pin).csr().modify(|control| {
            // A counter resumes where it stopped: in the middle of a pulse, or beyond a new top.
            if !control.en() {
                slice(pin).ctr().write(|counter| counter.set_ctr(0));
            }
            if pin.is_multiple_of(2) {
                control.set_a_inv(inverted)
            } else {
                control.set_b_inv(inverted)
            }
            control.set_en(all & PINS_OF_SLICE << (pin / 2 % SLICES * 2) != 0);
        });
        // A slice that stops leaves its outputs as they happen to be.
        gpio::control(pin).modify(|control| {
            if control.funcsel() == FUNCTION {
                control.set_outover(if running { Outover::NORMAL } else { idle_level(inverted) });
            }
        });
    }
}

fn idle_level(inverted: bool) -> Outover {
    if inverted { Outover::HIGH } else { Outover::LOW }
}

/// Keeps the frequency of each slice that has been given one, across a change of the clock.
pub fn keep_rates(change_clock: impl FnOnce()) {
    let rates: [_; SLICES as usize] = core::array::from_fn(|slice| Rp2040.pwm_frequency(2 * slice as u8));
    change_clock();
    for (pin, &hertz) in (0..).step_by(2).zip(&rates) {
        if slice(pin).top().read() != TOP_AT_RESET {
            let _out_of_reach_now = Rp2040.set_pwm_frequency(pin, hertz);
        }
    }
}

pub fn release() {
    RUNNING.store(0, Relaxed);
    for pin in 0..2 * SLICES {
        duty_of(pin).store(0, Relaxed);
        let slice = slice(pin);
        // In this order, because the emulator starts a counter whenever its divider is written.
        slice.div().write_value(ChDiv(UNDIVIDED));
        slice.csr().write_value(ChCsr(0));
        slice.cc().write_value(ChCc(0));
        slice.top().write_value(TOP_AT_RESET);
    }
}
