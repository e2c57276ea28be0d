//! `SPI` and `SoftSPI`. No Python runs during a transfer, and Ctrl-C is noticed between its pieces.

use anthill_core::heap::Static;
use anthill_core::object::ClassConstants;
use anthill_core::prelude::*;
use anthill_core::types::buffer::BufferMut;

use crate::board::{Bus, Mode, board};
use crate::device::{
    Device, LARGEST, Parameter, Settings, Signature, UNIT, UNSET, Values, conclude, has_settings, new_buffer,
};

pub static SPI: NativeType = Device::class(&SPI, "machine.SPI").methods(&[&SPI_METHODS]).constants(&CONSTANTS);
pub static SOFT_SPI: NativeType =
    Device::class(&SOFT_SPI, "machine.SoftSPI").methods(&[&SOFT_SPI_METHODS]).constants(&CONSTANTS);

const MSB: i32 = 1;
static CONSTANTS: ClassConstants = &[("LSB", Static::small(0)), ("MSB", Static::small(MSB as isize))];

static SIGNATURE: Signature = Signature {
    name: "SPI",
    parameters: &[
        Parameter::number("id", 0, LARGEST, UNSET),
        Parameter::number("baudrate", 1, LARGEST, 1_000_000),
        Parameter::number("polarity", 0, 1, 0),
        Parameter::number("phase", 0, 1, 0),
        Parameter::number("bits", 4, 16, 8),
        Parameter::number("firstbit", 0, 1, MSB),
        Parameter::pin("sck"),
        Parameter::optional_pin("mosi"),
        Parameter::optional_pin("miso"),
    ],
    positional: 2,
    lines: 3,
};

const SOFT_RATE: i32 = 500_000;
const PIECES_PER_SECOND: usize = 32;
const WANTED_RATE: usize = SIGNATURE.place("baudrate");
const FIRST_PIN: usize = SIGNATURE.first_pin();
const ACTUAL_RATE: usize = SIGNATURE.place("actual");

/// A bus, for the length of a call.
enum Controller {
    Hardware { unit: u8, piece: usize },
    Software(Lines),
}

struct Lines {
    half_period_nanos: u32,
    clock: u8,
    output: Option<u8>,
    input: Option<u8>,
    idles_high: bool,
    /// Whether data is sampled at the clock's second edge.
    is_late: bool,
    is_msb_first: bool,
}

impl Lines {
    fn exchange(&self, byte: u8) -> u8 {
        let mut received = 0;
        for index in 0..8 {
            let bit = if self.is_msb_first { 0x80 >> index } else { 1 << index };
            board().set_level(self.clock, self.idles_high != self.is_late);
            if let Some(output) = self.output {
                board().set_level(output, byte & bit != 0);
            }
            board().delay(self.half_period_nanos);
            board().set_level(self.clock, self.idles_high == self.is_late);
            if self.input.is_some_and(|input| board().level(input)) {
                received |= bit;
            }
            board().delay(self.half_period_nanos);
        }
        board().set_level(self.clock, self.idles_high);
        received
    }
}

impl Controller {
    #[inline(always)]
    fn of(this: Handle<Device>, vm: &mut Vm) -> Result<Controller> {
        Ok(Controller::new(Device::settings(this, vm)?.view(vm)))
    }

    #[inline(never)]
    fn new(settings: &Settings) -> Controller {
        let [unit, rate, polarity, phase, _, first_bit, clock, output, input, ..] = settings.values.get();
        match unit.try_into() {
            Ok(unit) => Controller::Hardware { unit, piece: rate as usize / (8 * PIECES_PER_SECOND) + 1 },
            Err(_) => Controller::Software(Lines {
                half_period_nanos: 500_000_000 / rate.max(1) as u32,
                clock: clock as u8,
                output: output.try_into().ok(),
                input: input.try_into().ok(),
                idles_high: polarity != 0,
                is_late: phase != 0,
                is_msb_first: first_bit == MSB,
            }),
        }
    }

    fn write(&self, bytes: &[u8]) {
        match *self {
            Controller::Hardware { unit, piece } => {
                for piece in bytes.chunks(piece).take_while(|_| !board().is_interrupted()) {
                    board().spi_write(unit, piece);
                }
            }
            Controller::Software(ref lines) => {
                for &byte in bytes.iter().take_while(|_| !board().is_interrupted()) {
                    lines.exchange(byte);
                }
            }
        }
    }

    fn exchange(&self, bytes: &mut [u8]) {
        match *self {
            Controller::Hardware { unit, piece } => {
                for piece in bytes.chunks_mut(piece).take_while(|_| !board().is_interrupted()) {
                    board().spi_exchange(unit, piece);
                }
            }
            Controller::Software(ref lines) => {
                for byte in bytes.iter_mut().take_while(|_| !board().is_interrupted()) {
                    *byte = lines.exchange(*byte);
                }
            }
        }
    }
}

pub fn apply(values: &mut Values) {
    let [unit, rate, polarity, phase, bits, ..] = *values;
    values[ACTUAL_RATE] = board().configure_spi(unit as u8, rate as u32, polarity != 0, phase != 0, bits as u8) as i32;
}

/// `init` takes only the pins that it is given: programs use the default pin of a line that they lack for other things.
fn configure(this: Handle<Device>, settings: Handle<Settings>, is_new: bool, args: &Args, vm: &mut Vm) -> Result<()> {
    let mut values = settings.view(vm).values.get();
    let is_soft = values[UNIT] == UNSET;
    if is_new && !is_soft && has_settings(args) {
        values[WANTED_RATE..FIRST_PIN].copy_from_slice(&SIGNATURE.defaults()[WANTED_RATE..FIRST_PIN]);
    }
    let takes_all_pins = is_new && (has_settings(args) || values[ACTUAL_RATE] == 0);
    let given = SIGNATURE.read(&mut values, usize::from(is_soft || !is_new), args, vm)?;
    let [_, _, polarity, _, bits, first_bit, ..] = values;
    SIGNATURE.require(FIRST_PIN, &values, vm)?;
    match is_soft {
        true if bits != 8 => return raise!(vm, ValueError, "bits must be 8"),
        true => board().set_mode(values[FIRST_PIN] as u8, Mode::Output, Some(polarity != 0)),
        false if first_bit != MSB => return raise!(vm, NotImplementedError, "LSB first needs SoftSPI"),
        false => SIGNATURE.check_pins(Bus::Spi, &values, vm).map(|()| apply(&mut values))?,
    }
    for (index, mode) in (FIRST_PIN..).zip([Mode::Output, Mode::Output, Mode::Input]) {
        match u8::try_from(values[index]) {
            Ok(_) if !takes_all_pins && given & 1 << index == 0 => {}
            Ok(pin) if is_soft => board().set_mode(pin, mode, None),
            Ok(pin) => board().connect(pin, Bus::Spi, false),
            Err(_) => {}
        }
    }
    Device::keep(this, settings, &values, vm);
    Ok(())
}

struct Spi;

#[methods(SPI, SOFT_SPI)]
impl Spi {
    fn __new__<'s>(class: Handle<Type>, _args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Device>> {
        Device::create(class, vm)
    }

    /// `SPI(-1, ...)` is an old way to ask for a `SoftSPI`.
    fn __init__(this: Handle<Device>, args: Args, vm: &mut Vm) -> Result<()> {
        let skipped = match args.positional().get(0) {
            _ if this.is_instance_of(SOFT_SPI.handle(), vm) => 0,
            Some(id) if id.as_small() == Some(-1) => 1,
            _ => return configure(this, SIGNATURE.unit(Bus::Spi, &args, vm)?, true, &args, vm),
        };
        let mut values = SIGNATURE.defaults();
        values[WANTED_RATE] = SOFT_RATE;
        configure(this, Settings::new(values, vm)?, true, &args.skip(skipped), vm)
    }

    fn init(this: Handle<Device>, args: Args, vm: &mut Vm) -> Result<()> {
        configure(this, Device::settings(this, vm)?, false, &args, vm)
    }

    /// The lines stay at their idle levels, so that no device sees a stray edge.
    fn deinit(_this: Handle<Device>) {}

    fn write(this: Handle<Device>, data: Handle, vm: &mut Vm) -> Result<()> {
        let (bus, data) = (Controller::of(this, vm)?, data.buffer_or_str(vm)?);
        bus.write(data.bytes(vm));
        conclude(vm)
    }

    fn read<'s>(
        this: Handle<Device>,
        length: Handle,
        #[keyword]
        #[default(0)]
        write: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        let buffer = new_buffer(length, vm)?;
        Spi::readinto(this, buffer, write, vm)?;
        buffer.copy(vm)
    }

    fn readinto(
        this: Handle<Device>,
        buffer: BufferMut,
        #[keyword]
        #[default(0)]
        write: isize,
        vm: &mut Vm,
    ) -> Result<()> {
        let (bus, bytes) = (Controller::of(this, vm)?, buffer.bytes_mut(vm));
        bytes.fill(write as u8);
        bus.exchange(bytes);
        conclude(vm)
    }

    fn write_readinto(this: Handle<Device>, data: Handle, buffer: BufferMut, vm: &mut Vm) -> Result<()> {
        let (bus, data) = (Controller::of(this, vm)?, data.buffer_or_str(vm)?);
        if data.len(vm) != buffer.len(vm) {
            return raise!(vm, ValueError, "buffers must be the same length");
        }
        buffer.write(0..data.len(vm), data, 0, vm);
        bus.exchange(buffer.bytes_mut(vm));
        conclude(vm)
    }

    fn __repr__<'s>(this: Handle<Device>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if let Controller::Software(_) = Controller::of(this, vm)? {
            let template =
                packed!("SoftSPI(baudrate={}, polarity={}, phase={}, firstbit={}, sck={}, mosi={}, miso={})");
            let places =
                &const { SIGNATURE.places(["baudrate", "polarity", "phase", "firstbit", "sck", "mosi", "miso"]) };
            return Device::describe(this, template, places, vm);
        }
        let template = packed!("SPI({}, baudrate={}, polarity={}, phase={}, bits={}, sck={}, mosi={}, miso={})");
        let places = &const { SIGNATURE.places(["id", "actual", "polarity", "phase", "bits", "sck", "mosi", "miso"]) };
        Device::describe(this, template, places, vm)
    }
}
