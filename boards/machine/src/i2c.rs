//! `I2C` and `SoftI2C`. No Python runs during a call, so a handler can share the bus with the program.

use anthill_core::platform::Errno;
use anthill_core::prelude::*;
use anthill_core::types::buffer::{Buffer, BufferMut};

use crate::board::{Bus, I2cFault, PULL_UP, Transfer, board};
use crate::device::{
    Device, LARGEST, Parameter, Settings, Signature, UNIT, UNSET, Values, conclude, has_settings, in_range, new_buffer,
    os_error,
};
use crate::soft_i2c::Lines;

pub static I2C: NativeType = Device::class(&I2C, "machine.I2C").methods(&[&I2C_METHODS]);
pub static SOFT_I2C: NativeType =
    Device::class(&SOFT_I2C, "machine.SoftI2C").methods(&[&SOFT_I2C_METHODS, &primitives::SOFT_I2C_METHODS]);

const DEFAULT_FREQUENCY: i32 = 400_000;
const ID: Parameter = Parameter::number("id", 0, LARGEST, UNSET);
const FREQUENCY: Parameter = Parameter::number("freq", 1, 5_000_000, DEFAULT_FREQUENCY);
const TIMEOUT: Parameter = Parameter::number("timeout", 0, LARGEST, 50_000);
const SCL: Parameter = Parameter::pin("scl");
const SDA: Parameter = Parameter::pin("sda");

static SIGNATURE: Signature =
    Signature { name: "I2C", parameters: &[ID, FREQUENCY, TIMEOUT, SCL, SDA], positional: 2, lines: 2 };
/// The same in another order, in which the pins can be given by position.
static SOFT_SIGNATURE: Signature =
    Signature { name: "SoftI2C", parameters: &[SCL, SDA, FREQUENCY, TIMEOUT], positional: 2, lines: 0 };

const WANTED_FREQUENCY: usize = SIGNATURE.place("freq");
const ACTUAL_FREQUENCY: usize = SIGNATURE.place("actual");
/// Those that a device can have. The others are reserved.
const ADDRESSES: core::ops::Range<u8> = 0x08..0x78;

/// A bus, for the length of a call.
struct Controller {
    /// `None` if software drives the lines.
    unit: Option<u8>,
    lines: Lines,
}

impl Controller {
    #[inline(never)]
    fn of(this: Handle<Device>, vm: &mut Vm) -> Result<Controller> {
        let [unit, hertz, timeout, clock, data, ..] = Device::values(this, vm)?;
        let half_period_nanos = 500_000_000 / hertz.max(1) as u32;
        let lines = Lines { clock: clock as u8, data: data as u8, half_period_nanos, timeout_micros: timeout as u32 };
        Ok(Controller { unit: unit.try_into().ok(), lines })
    }

    fn connect(&self) {
        if self.unit.is_none() {
            return self.lines.claim();
        }
        for pin in [self.lines.clock, self.lines.data] {
            board().set_pull(pin, PULL_UP);
            board().connect(pin, Bus::I2c, false);
        }
    }

    fn transfer(&self, address: u8, data: Transfer, stop: bool) -> core::result::Result<usize, I2cFault> {
        let Some(unit) = self.unit else { return self.lines.transfer(address, data, stop) };
        let by_hardware = |data, stop| board().i2c_transfer(unit, address, data, stop, self.lines.timeout_micros);
        if !matches!(data, Transfer::Write([]) | Transfer::Read([])) {
            return by_hardware(data, stop);
        }
        // A controller cannot send an address alone, so software does. What ignores that may still answer a read.
        if self.lines.are_idle() {
            self.lines.claim();
            let result = self.lines.transfer(address, Transfer::Write(&[]), true);
            self.connect();
            if result != Err(I2cFault::NoAnswer) {
                return result;
            }
        }
        by_hardware(Transfer::Read(&mut [0]), true).map(|_| 0)
    }

    /// Raises Ctrl-C if that has cut a transfer short, or else its fault.
    fn check(&self, result: core::result::Result<usize, I2cFault>, address: u8, vm: &mut Vm) -> Result<usize> {
        conclude(vm)?;
        let (errno, template) = match result {
            Ok(count) => return Ok(count),
            Err(I2cFault::Stuck) => {
                (Errno::ETIMEDOUT, packed!("the I2C bus is held low: check its wires and pull-ups"))
            }
            Err(I2cFault::NoAnswer) => (
                if self.unit.is_some() { Errno::EIO } else { Errno::ENODEV },
                packed!("no I2C device answers at address 0x{x}"),
            ),
        };
        os_error(errno, vm.new_message(template, &[address.into()])?, vm)
    }

    fn write(&self, address: u8, source: Buffer, stop: bool, vm: &mut Vm) -> Result<usize> {
        self.check(self.transfer(address, Transfer::Write(source.bytes(vm)), stop), address, vm)
    }

    fn read(&self, address: u8, target: BufferMut, stop: bool, vm: &mut Vm) -> Result<()> {
        self.check(self.transfer(address, Transfer::Read(target.bytes_mut(vm)), stop), address, vm).map(drop)
    }
}

/// A bus and the address of a device on it.
#[inline(never)]
fn target(this: Handle<Device>, address: Handle, vm: &mut Vm) -> Result<(Controller, u8)> {
    let address = in_range("an I2C address", address, 0, 127, vm)?;
    Ok((Controller::of(this, vm)?, address as u8))
}

/// The bytes that select a place in a device's memory, to add more to.
#[inline(never)]
fn memory_address<'s>(place: Handle, bits: Option<Handle>, vm: &mut Vm<'s>) -> Result<Builder<'s>> {
    let bytes = (place.to_wrapped_u64(vm)? as u32).to_be_bytes();
    let Ok(bits @ (0 | 8 | 16 | 24 | 32)) = usize::try_from(bits.map_or(Ok(8), |bits| bits.to_isize(vm))?) else {
        return raise!(vm, ValueError, "invalid addrsize");
    };
    let message = Builder::with_capacity(8, vm)?;
    message.push(&bytes[4 - bits / 8..], vm).map(|()| message)
}

/// Writes `message`, of which the device must accept the first `needed` bytes.
fn write_memory(bus: &Controller, address: u8, message: Builder, needed: usize, stop: bool, vm: &mut Vm) -> Result<()> {
    if bus.write(address, message.finish_bytes(vm)?.into(), stop, vm)? >= needed {
        return Ok(());
    }
    if bus.unit.is_none() && !stop {
        bus.check(bus.lines.stop().map(|()| 0), address, vm)?;
    }
    os_error(Errno::EIO, message!(vm, "the I2C device at address 0x{x} refuses that memory address", address)?, vm)
}

pub fn apply(values: &mut Values) {
    values[ACTUAL_FREQUENCY] = board().configure_i2c(values[UNIT] as u8, values[WANTED_FREQUENCY] as u32) as i32;
}

fn configure(this: Handle<Device>, settings: Handle<Settings>, skipped: usize, args: &Args, vm: &mut Vm) -> Result<()> {
    let mut values = settings.view(vm).values.get();
    if skipped == 0 && has_settings(args) {
        values[WANTED_FREQUENCY] = DEFAULT_FREQUENCY;
    }
    SIGNATURE.read(&mut values, skipped, args, vm)?;
    SIGNATURE.check_pins(Bus::I2c, &values, vm)?;
    apply(&mut values);
    Device::keep(this, settings, &values, vm);
    Controller::of(this, vm).map(|bus| bus.connect())
}

fn configure_soft(this: Handle<Device>, mut values: Values, args: &Args, vm: &mut Vm) -> Result<()> {
    SOFT_SIGNATURE.read(&mut values, 0, args, vm)?;
    (0..2).try_for_each(|index| SOFT_SIGNATURE.require(index, &values, vm))?;
    let [clock, data, hertz, timeout, ..] = values;
    values[..5].copy_from_slice(&[UNSET, hertz, timeout, clock, data]);
    Device::keep_new(this, &values, vm)?;
    Controller::of(this, vm).map(|bus| bus.connect())
}

struct I2c;

#[methods(I2C, SOFT_I2C)]
impl I2c {
    fn __new__<'s>(class: Handle<Type>, _args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Device>> {
        Device::create(class, vm)
    }

    /// `I2C(-1, ...)` and `I2C(scl=..., sda=...)` are old ways to ask for a `SoftI2C`.
    fn __init__(this: Handle<Device>, args: Args, vm: &mut Vm) -> Result<()> {
        let skipped = match args.find(0, b"id", vm) {
            _ if this.is_instance_of(SOFT_I2C.handle(), vm) => 0,
            None if args.find(usize::MAX, b"scl", vm).is_some() => 0,
            Some(id) if id.as_small() == Some(-1) => 1,
            _ => return configure(this, SIGNATURE.unit(Bus::I2c, &args, vm)?, 0, &args, vm),
        };
        configure_soft(this, SOFT_SIGNATURE.defaults(), &args.skip(skipped), vm)
    }

    fn init(this: Handle<Device>, args: Args, vm: &mut Vm) -> Result<()> {
        let mut values: Values = Device::values(this, vm)?;
        let [unit, hertz, timeout, clock, data, ..] = values;
        if unit != UNSET {
            return configure(this, Device::settings(this, vm)?, 1, &args, vm);
        }
        values[..4].copy_from_slice(&[clock, data, hertz, timeout]);
        configure_soft(this, values, &args, vm)
    }

    /// An idle bus drives no line, so there is nothing to release.
    fn deinit(_this: Handle<Device>) {}

    fn scan<'s>(this: Handle<Device>, vm: &mut Vm<'s>) -> Result<Handle<'s, List>> {
        let (bus, found) = (Controller::of(this, vm)?, vm.new_list(&[])?);
        for address in ADDRESSES {
            match bus.transfer(address, Transfer::Write(&[]), true) {
                Ok(_) => vm.scope(|vm| found.push(vm.new_int(address.into())?, vm))?,
                Err(I2cFault::NoAnswer) => {}
                Err(I2cFault::Stuck) => break,
            }
            vm.poll()?;
        }
        Ok(found)
    }

    fn readfrom<'s>(
        this: Handle<Device>,
        address: Handle,
        length: Handle,
        #[keyword]
        #[default(true)]
        stop: bool,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        let buffer = new_buffer(length, vm)?;
        I2c::readfrom_into(this, address, buffer, stop, vm)?;
        buffer.copy(vm)
    }

    fn readfrom_into(
        this: Handle<Device>,
        address: Handle,
        buffer: BufferMut,
        #[keyword]
        #[default(true)]
        stop: bool,
        vm: &mut Vm,
    ) -> Result<()> {
        let (bus, address) = target(this, address, vm)?;
        bus.read(address, buffer, stop, vm)
    }

    fn writeto(
        this: Handle<Device>,
        address: Handle,
        data: Handle,
        #[keyword]
        #[default(true)]
        stop: bool,
        vm: &mut Vm,
    ) -> Result<usize> {
        let (bus, address) = target(this, address, vm)?;
        bus.write(address, data.buffer_or_str(vm)?, stop, vm)
    }

    fn writevto(
        this: Handle<Device>,
        address: Handle,
        pieces: Handle,
        #[keyword]
        #[default(true)]
        stop: bool,
        vm: &mut Vm,
    ) -> Result<usize> {
        let message = Builder::new(vm)?;
        pieces.for_each(|piece, vm| message.push_all(piece.buffer_or_str(vm)?, vm), vm)?;
        I2c::writeto(this, address, message.finish_bytes(vm)?.any(), stop, vm)
    }

    fn readfrom_mem<'s>(
        this: Handle<Device>,
        #[keyword] addr: Handle,
        #[keyword] memaddr: Handle,
        #[keyword] nbytes: Handle,
        #[keyword_only] addrsize: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Bytes>> {
        let buffer = new_buffer(nbytes, vm)?;
        I2c::readfrom_mem_into(this, addr, memaddr, buffer, addrsize, vm)?;
        buffer.copy(vm)
    }

    fn readfrom_mem_into(
        this: Handle<Device>,
        #[keyword] addr: Handle,
        #[keyword] memaddr: Handle,
        #[keyword] buf: BufferMut,
        #[keyword_only] addrsize: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        let ((bus, address), message) = (target(this, addr, vm)?, memory_address(memaddr, addrsize, vm)?);
        let length = message.len();
        if length > 0 {
            write_memory(&bus, address, message, length, buf.len(vm) == 0, vm)?;
        }
        if buf.len(vm) == 0 { Ok(()) } else { bus.read(address, buf, true, vm) }
    }

    fn writeto_mem(
        this: Handle<Device>,
        #[keyword] addr: Handle,
        #[keyword] memaddr: Handle,
        #[keyword] buf: Handle,
        #[keyword_only] addrsize: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<()> {
        let ((bus, address), message) = (target(this, addr, vm)?, memory_address(memaddr, addrsize, vm)?);
        let length = message.len();
        message.push_all(buf.buffer_or_str(vm)?, vm)?;
        write_memory(&bus, address, message, length, true, vm)
    }

    fn __repr__<'s>(this: Handle<Device>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        if Controller::of(this, vm)?.unit.is_none() {
            let places = &const { SIGNATURE.places(["scl", "sda", "freq"]) };
            return Device::describe(this, packed!("SoftI2C(scl={}, sda={}, freq={})"), places, vm);
        }
        let places = &const { SIGNATURE.places(["id", "actual", "scl", "sda", "timeout"]) };
        Device::describe(this, packed!("I2C({}, freq={}, scl={}, sda={}, timeout={})"), places, vm)
    }
}

/// The steps of a transfer, which only software can take one at a time.
mod primitives {
    use super::*;

    #[methods(SOFT_I2C)]
    impl I2c {
        #[name("start stop")]
        fn condition(this: Handle<Device>, #[which] which: usize, vm: &mut Vm) -> Result<()> {
            let bus = Controller::of(this, vm)?;
            bus.check(if which == 0 { bus.lines.start() } else { bus.lines.stop() }.map(|()| 0), 0, vm).map(drop)
        }

        fn readinto(this: Handle<Device>, buffer: BufferMut, #[default(true)] nack: bool, vm: &mut Vm) -> Result<()> {
            let bus = Controller::of(this, vm)?;
            bus.check(bus.lines.read(buffer.bytes_mut(vm), nack), 0, vm).map(drop)
        }

        #[name("write")]
        fn write_bytes(this: Handle<Device>, data: Handle, vm: &mut Vm) -> Result<usize> {
            let (bus, data) = (Controller::of(this, vm)?, data.buffer_or_str(vm)?);
            bus.check(bus.lines.write(data.bytes(vm)), 0, vm)
        }
    }
}
