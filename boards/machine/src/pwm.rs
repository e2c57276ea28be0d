//! `PWM`

use core::cmp::Ordering;

use anthill_core::prelude::*;

use crate::board::{DutyUnit, board};
use crate::device::{Device, LARGEST, Parameter, Signature, UNSET, Values};

pub static PWM: NativeType = Device::class(&PWM, "machine.PWM").methods(&[&PWM_METHODS]);

static SIGNATURE: Signature = Signature {
    name: "PWM",
    parameters: &[
        Parameter::pin("dest"),
        Parameter::number("freq", 0, LARGEST, UNSET),
        Parameter::number("duty_u16", 0, LARGEST, UNSET),
        Parameter::number("duty_ns", 0, LARGEST, UNSET),
        Parameter::truth("invert"),
    ],
    positional: 2,
    lines: 0,
};

const PIN: usize = SIGNATURE.place("dest");
const INVERT: usize = SIGNATURE.place("invert");

fn set_frequency(pin: u8, hertz: u32, vm: &mut Vm) -> Result<()> {
    match board().set_pwm_frequency(pin, hertz) {
        Ok(()) => Ok(()),
        Err(Ordering::Greater) => raise!(vm, ValueError, "freq too large"),
        Err(_) => raise!(vm, ValueError, "freq too small"),
    }
}

/// The hardware remembers the frequency and the duty, so only the pin and `invert` are taken from `old`.
fn configure(this: Handle<Device>, old: &Values, skipped: usize, args: &Args, vm: &mut Vm) -> Result<()> {
    let mut values = SIGNATURE.defaults();
    (values[PIN], values[INVERT]) = (old[PIN], old[INVERT]);
    SIGNATURE.read(&mut values, skipped, args, vm)?;
    SIGNATURE.require(PIN, &values, vm)?;
    let [pin, hertz, fraction, nanos, invert, ..] = values;
    let pin = pin as u8;
    if hertz != UNSET {
        set_frequency(pin, hertz as u32, vm)?;
    }
    if skipped == 0 {
        board().connect_pwm(pin, invert == 1);
    }
    for (unit, duty) in [(DutyUnit::Fraction, fraction), (DutyUnit::Nanos, nanos)] {
        if duty != UNSET {
            board().set_duty(pin, unit, duty as u32);
        }
    }
    board().run_pwm(pin, true, invert == 1);
    Device::keep_new(this, &values, vm)
}

struct Pwm;

#[methods(PWM)]
impl Pwm {
    fn __new__<'s>(class: Handle<Type>, _args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Device>> {
        Device::create(class, vm)
    }

    fn __init__(this: Handle<Device>, args: Args, vm: &mut Vm) -> Result<()> {
        configure(this, &SIGNATURE.defaults(), 0, &args, vm)
    }

    fn init(this: Handle<Device>, args: Args, vm: &mut Vm) -> Result<()> {
        configure(this, &Device::values(this, vm)?, 1, &args, vm)
    }

    fn deinit(this: Handle<Device>, vm: &mut Vm) -> Result<()> {
        let [pin, _, _, _, invert, ..] = Device::values(this, vm)?;
        board().run_pwm(pin as u8, false, invert == 1);
        Ok(())
    }

    #[name("freq duty_u16 duty_ns")]
    fn setting(this: Handle<Device>, #[which] which: usize, new: Option<isize>, vm: &mut Vm) -> Result<Option<usize>> {
        let [pin, _, _, _, invert, ..] = Device::values(this, vm)?;
        let (pin, unit) = (pin as u8, if which == 1 { DutyUnit::Fraction } else { DutyUnit::Nanos });
        // A control loop may overshoot a little, and the nearest duty is then what it wants.
        match (which, new.map(|new| u32::try_from(new.max(0)).unwrap_or(u32::MAX))) {
            (0, None) => return Ok(Some(board().pwm_frequency(pin) as usize)),
            (_, None) => return Ok(Some(board().duty(pin, unit) as usize)),
            (0, Some(hertz)) => set_frequency(pin, hertz, vm)?,
            (_, Some(duty)) => board().set_duty(pin, unit, duty),
        }
        board().run_pwm(pin, true, invert == 1);
        Ok(None)
    }

    fn __repr__<'s>(this: Handle<Device>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let [pin, _, _, _, invert, ..] = Device::values(this, vm)?;
        let (slice, channel) = board().pwm_channel(pin as u8);
        message!(vm, "<PWM slice={} channel={} invert={}>", slice, channel, invert.max(0))
    }
}
