//! `Pin`

use anthill_core::heap::{RomObject, Static};
use anthill_core::object::ClassConstants;
use anthill_core::prelude::*;
use anthill_core::text::words;
use anthill_core::types::object::Object;

use crate::board::{FALLING, HIGH_LEVEL, LOW_LEVEL, Mode, PULL_DOWN, PULL_UP, RISING, board};
use crate::device::{Parameter, Signature, UNSET, has_settings, in_range, uninitialised};
use crate::irq::Irq;
use crate::queue::Source;
use crate::registry::Slot;

#[object(PIN)]
pub struct Pin {
    /// One more than its number, and 0 until it has one.
    successor: Raw<u8>,
}

pub static PIN: NativeType = NativeType::new::<Pin>(&PIN, "machine.Pin")
    .subclassable()
    .weakly_referable()
    .methods(&[&PIN_METHODS])
    .constants(&CONSTANTS);

static CONSTANTS: ClassConstants = &[
    ("IN", Static::small(Mode::Input as isize)),
    ("OUT", Static::small(Mode::Output as isize)),
    ("OPEN_DRAIN", Static::small(Mode::OpenDrain as isize)),
    ("ALT", Static::small(Mode::Alternate as isize)),
    ("PULL_UP", Static::small(PULL_UP as isize)),
    ("PULL_DOWN", Static::small(PULL_DOWN as isize)),
    ("IRQ_LOW_LEVEL", Static::small(LOW_LEVEL as isize)),
    ("IRQ_HIGH_LEVEL", Static::small(HIGH_LEVEL as isize)),
    ("IRQ_FALLING", Static::small(FALLING as isize)),
    ("IRQ_RISING", Static::small(RISING as isize)),
    ("DRIVE_0", Static::small(0)),
    ("DRIVE_1", Static::small(1)),
    ("DRIVE_2", Static::small(2)),
    ("DRIVE_3", Static::small(3)),
    ("ALT_SPI", Static::small(1)),
    ("ALT_UART", Static::small(2)),
    ("ALT_I2C", Static::small(3)),
    ("ALT_PWM", Static::small(4)),
    ("ALT_SIO", Static::small(SOFTWARE_FUNCTION as isize)),
    ("ALT_PIO0", Static::small(6)),
    ("ALT_PIO1", Static::small(7)),
    ("ALT_GPCK", Static::small(8)),
    ("ALT_USB", Static::small(9)),
    ("board", NAMES.as_static()),
    ("cpu", NAMES.as_static()),
];

const SOFTWARE_FUNCTION: i32 = 5;
/// By their numbers, from 1.
const FUNCTION_NAMES: &str = "SPI UART I2C PWM SIO PIO0 PIO1 GPCK USB";

static SIGNATURE: Signature = Signature {
    name: "Pin",
    parameters: &[
        Parameter::pin("id"),
        Parameter::number("mode", 0, 3, UNSET),
        Parameter::number("pull", 0, 3, 0),
        Parameter::number("drive", 0, 3, UNSET),
        Parameter::number("alt", 0, 31, SOFTWARE_FUNCTION),
        Parameter::truth("value"),
    ],
    positional: 3,
    lines: 0,
};

fn find_named(name: &[u8]) -> Option<u8> {
    let number = match name.strip_prefix(b"GPIO").or(name.strip_prefix(b"GP")) {
        Some(&[units @ b'0'..=b'9']) => units - b'0',
        Some(&[tens @ b'1'..=b'9', units @ b'0'..=b'9']) => (tens - b'0') * 10 + (units - b'0'),
        _ => board().named_pin(name)?,
    };
    (number < board().pin_count()).then_some(number)
}

/// The number of a pin that is given as a `Pin`, a number or a name.
#[inline(never)]
pub fn pin_number(given: Handle, vm: &mut Vm) -> Result<u8> {
    if let Some(pin) = given.cast::<Pin>() {
        return number(pin, vm);
    }
    let count = board().pin_count();
    match (given.cast::<Str>(), given.get(vm).int_as_isize()) {
        (Some(name), _) => {
            find_named(name.bytes(vm)).map_or_else(|| raise!(vm, ValueError, "unknown named pin \"{}\"", name), Ok)
        }
        (_, Some(number)) if (0..count.into()).contains(&number) => Ok(number as u8),
        _ => raise!(vm, ValueError, "invalid pin {r}: the pins are 0 to {}", given, count - 1),
    }
}

#[inline(always)]
fn number(this: Handle<Pin>, vm: &mut Vm) -> Result<u8> {
    match this.view(vm).successor.get() {
        0 => Err(uninitialised(this.any(), vm)),
        successor => Ok(successor - 1),
    }
}

/// There is one `Pin` for each number, so pins can be compared and be keys.
fn the_pin<'s>(number: u8, vm: &mut Vm<'s>) -> Result<Handle<'s, Pin>> {
    if let Some(pin) = Slot::pin(number).find(vm) {
        return Ok(pin);
    }
    let pin = vm.allocate::<Pin>()?;
    pin.view(vm).successor.set(number + 1);
    Slot::pin(number).store(pin.any(), vm).map(|()| pin)
}

fn configure(pin: u8, skipped: usize, args: &Args, vm: &mut Vm) -> Result<()> {
    let mut values = SIGNATURE.defaults();
    SIGNATURE.read(&mut values, skipped, args, vm)?;
    let [_, mode, pull, drive, function, level, ..] = values;
    let level = (level != UNSET).then_some(level != 0);
    if mode == Mode::Alternate as i32 && !board().set_function(pin, function as u8) {
        return raise!(vm, ValueError, "invalid pin af: {}", function);
    }
    board().set_pull(pin, pull as u8);
    if drive != UNSET {
        board().set_drive(pin, drive as u8);
    }
    match ([Mode::Input, Mode::Output, Mode::OpenDrain].get(mode as usize), level) {
        (Some(&mode), _) => board().set_mode(pin, mode, level),
        (None, Some(level)) => board().set_level(pin, level),
        (None, None) => {}
    }
    Ok(())
}

/// The argument for `id` of a constructor.
fn id_among<'a>(args: &Args<'a>, vm: &mut Vm) -> Result<Handle<'a>> {
    args.find(0, b"id", vm).map_or_else(|| raise!(vm, TypeError, "Pin() missing required argument 'id' (pos 1)"), Ok)
}

#[methods(PIN)]
impl Pin {
    fn __new__<'s>(class: Handle<Type>, args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Pin>> {
        if class != PIN.handle() {
            return vm.instantiate(class, 0);
        }
        the_pin(pin_number(id_among(&args, vm)?, vm)?, vm)
    }

    fn __init__(this: Handle<Pin>, args: Args, vm: &mut Vm) -> Result<()> {
        let pin = pin_number(id_among(&args, vm)?, vm)?;
        if !this.is_exactly(&PIN) {
            this.view(vm).successor.set(pin + 1);
        }
        if has_settings(&args) { configure(pin, 0, &args, vm) } else { Ok(()) }
    }

    fn init(this: Handle<Pin>, args: Args, vm: &mut Vm) -> Result<()> {
        configure(number(this, vm)?, 1, &args, vm)
    }

    #[name("value __call__")]
    pub(crate) fn value(this: Handle<Pin>, level: Option<Handle>, vm: &mut Vm) -> Result<Option<usize>> {
        let pin = number(this, vm)?;
        let Some(level) = level else { return Ok(Some(board().level(pin).into())) };
        board().set_level(pin, level.as_small().map_or_else(|| level.is_true(vm), |small| Ok(small != 0))?);
        Ok(None)
    }

    #[name("on high")]
    fn on(this: Handle<Pin>, vm: &mut Vm) -> Result<()> {
        number(this, vm).map(|pin| board().set_level(pin, true))
    }

    #[name("off low")]
    fn off(this: Handle<Pin>, vm: &mut Vm) -> Result<()> {
        number(this, vm).map(|pin| board().set_level(pin, false))
    }

    /// Giving `None` itself saves the call that would convert `()`.
    fn toggle(this: Handle<Pin>, vm: &mut Vm) -> Result<Handle<'static>> {
        board().toggle(number(this, vm)?);
        Ok(Handle::NONE)
    }

    /// Every handler runs between two instructions, so `hard` and the others make no difference.
    fn irq<'s>(
        this: Handle<Pin>,
        #[keyword] handler: Option<Handle>,
        #[keyword] trigger: Option<Handle>,
        #[keyword] _hard: Option<Handle>,
        #[keyword_only] _priority: Option<Handle>,
        #[keyword_only] _wake: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Irq>> {
        let pin = number(this, vm)?;
        let irq = Irq::of(Source::pin(pin), vm)?;
        if handler.is_some() || trigger.is_some() {
            let trigger =
                trigger.map_or(Ok((FALLING | RISING).into()), |given| in_range("trigger", given, 0, 15, vm))?;
            let trigger = Irq::attach(irq, handler.unwrap_or(Handle::NONE), this.any(), trigger as u16, vm)?;
            board().set_trigger(pin, trigger as u8);
        }
        Ok(irq)
    }

    fn __repr__<'s>(this: Handle<Pin>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let pin = number(this, vm)?;
        let (mode, function) = (board().mode(pin), board().function(pin));
        let mode_name = words("IN OUT OPEN_DRAIN ALT").nth(mode as usize).unwrap_or_default();
        let pull = packed!(match board().pull(pin) {
            0 => "",
            PULL_UP => ", pull=PULL_UP",
            PULL_DOWN => ", pull=PULL_DOWN",
            _ => ", pull=PULL_UP|PULL_DOWN",
        });
        let function =
            words(FUNCTION_NAMES).nth(usize::from(function).wrapping_sub(1)).map_or(function.into(), Into::into);
        let template =
            packed!(if mode == Mode::Alternate { "Pin(GPIO{}, mode={}{}, alt={})" } else { "Pin(GPIO{}, mode={}{})" });
        vm.new_message(template, &[pin.into(), mode_name.into(), pull.into(), function])
    }
}

/// `Pin.board` and `Pin.cpu`.
static NAMES: RomObject = RomObject::new(&PIN_NAMES);
static PIN_NAMES: NativeType =
    NativeType::new::<Object>(&PIN_NAMES, "machine.pins").opaque().methods(&[&PIN_NAMES_METHODS]);

struct PinNames;

#[methods(PIN_NAMES)]
impl PinNames {
    fn __getattr__<'s>(_this: Handle, name: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Pin>> {
        match find_named(name.bytes(vm)) {
            Some(number) => the_pin(number, vm),
            None => raise!(vm, AttributeError, "unknown named pin \"{}\"", name),
        }
    }
}
