//! `UART`. Its interrupt fills and empties two buffers, which are pinned so that the collector leaves them in place.

use anthill_core::heap::Static;
use anthill_core::object::ClassConstants;
use anthill_core::platform::Errno;
use anthill_core::prelude::*;
use anthill_core::types::buffer::BufferMut;

use crate::board::{BREAK, Bus, MOST_UNITS, PULL_DOWN, PULL_UP, RX_IDLE, TX_IDLE, UartFormat, board};
use crate::device::{Device, LARGEST, Parameter, Settings, Signature, UNSET, Values, in_range, os_error, zeroed};
use crate::irq::Irq;
use crate::queue::Source;
use crate::registry::Slot;

pub static UART: NativeType = Device::class(&UART, "machine.UART").methods(&[&UART_METHODS]).constants(&CONSTANTS);

const INVERT_TX: i32 = 1;
const INVERT_RX: i32 = 2;
const CTS: i32 = 1;
const RTS: i32 = 2;
static CONSTANTS: ClassConstants = &[
    ("INV_TX", Static::small(INVERT_TX as isize)),
    ("INV_RX", Static::small(INVERT_RX as isize)),
    ("CTS", Static::small(CTS as isize)),
    ("RTS", Static::small(RTS as isize)),
    ("IRQ_TXIDLE", Static::small(TX_IDLE as isize)),
    ("IRQ_RXIDLE", Static::small(RX_IDLE as isize)),
    ("IRQ_BREAK", Static::small(BREAK as isize)),
];

static SIGNATURE: Signature = Signature {
    name: "UART",
    parameters: &[
        Parameter::number("id", 0, LARGEST, UNSET),
        Parameter::number("baudrate", 1, LARGEST, 115_200),
        Parameter::number("bits", 5, 8, 8),
        Parameter::number("parity", UNSET as i8, 1, UNSET),
        Parameter::number("stop", 1, 2, 1),
        Parameter::number("timeout", 0, LARGEST, 0),
        Parameter::number("timeout_char", 0, LARGEST, 0),
        Parameter::number("invert", 0, INVERT_TX | INVERT_RX, 0),
        Parameter::number("flow", 0, CTS | RTS, 0),
        Parameter::number("txbuf", 0, LARGEST_BUFFER, 256),
        Parameter::number("rxbuf", 0, LARGEST_BUFFER, 256),
        Parameter::pin("tx"),
        Parameter::pin("rx"),
        Parameter::pin("cts"),
        Parameter::pin("rts"),
    ],
    positional: 5,
    lines: 4,
};

const CHARACTER_TIMEOUT: usize = SIGNATURE.place("timeout_char");
const BUFFER_SIZES: core::ops::Range<usize> = SIGNATURE.place("txbuf")..SIGNATURE.place("rxbuf") + 1;
const SMALLEST_BUFFER: i32 = 32;
const LARGEST_BUFFER: i32 = 32_766;
/// More than a character has, with its start, parity and stop bits.
const CHARACTER_BITS: u32 = 13;
/// The most that a transmitter holds beyond its buffer.
const HARDWARE_CHARACTERS: usize = 33;

/// A UART, for the length of a call.
struct Port {
    unit: u8,
    character_micros: u32,
    timeout_millis: u32,
    /// How much longer to wait once a transfer has begun.
    character_timeout_millis: u32,
}

impl Port {
    #[inline(never)]
    fn new(settings: &Settings) -> Port {
        let [unit, rate, _, _, _, timeout, character_timeout, ..] = settings.values.get();
        Port {
            unit: unit as u8,
            character_micros: CHARACTER_BITS * 1_000_000 / rate.max(1) as u32 + 1,
            timeout_millis: timeout as u32,
            character_timeout_millis: character_timeout as u32,
        }
    }

    #[inline(never)]
    fn of(this: Handle<Device>, vm: &mut Vm) -> Result<Port> {
        let settings = Device::settings(this, vm)?;
        let port = Port::new(settings.view(vm));
        if settings.view(vm).storage.is_set() {
            return Ok(port);
        }
        os_error(Errno::EBADF, message!(vm, "UART({}) needs init() after deinit()", port.unit)?, vm)
    }

    /// Calls `step` until it has moved `limit` bytes or gives `None`, or for too long has moved none.
    fn transfer(
        &self,
        limit: usize,
        extra_millis: u32,
        step: &mut dyn FnMut(usize, &mut Vm) -> Result<Option<usize>>,
        vm: &mut Vm,
    ) -> Result<usize> {
        let (mut done, mut deadline) = (0, None);
        while done < limit {
            let now = board().micros();
            let Some(moved) = step(done, vm)? else { break };
            done += moved;
            if moved > 0 {
                deadline = None;
            } else {
                let millis = self.timeout_millis + if done > 0 { extra_millis } else { 0 };
                if now >= *deadline.get_or_insert(now + u64::from(millis) * 1000) {
                    break;
                }
                board().idle();
            }
            vm.poll()?;
        }
        Ok(done)
    }

    /// `None` if nothing comes in time.
    fn read<'s>(&self, limit: Option<Handle>, one_line: bool, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Bytes>>> {
        let (limit, data) = (limit_from(limit, vm)?, Builder::new(vm)?);
        let mut step = |done: usize, vm: &mut Vm| {
            if one_line && data.bytes(vm).ends_with(b"\n") {
                return Ok(None);
            }
            let room = data.extend(board().uart_status(self.unit).received.min(limit - done), vm)?;
            let count = board().uart_read(self.unit, room, one_line);
            data.truncate(done + count);
            Ok(Some(count))
        };
        // A line does not wait between characters unless it has a timeout, which keeps asyncio running meanwhile.
        let count = self.transfer(limit, if one_line { 0 } else { self.character_timeout_millis }, &mut step, vm)?;
        (count > 0 || limit == 0).then(|| data.finish_bytes(vm)).transpose()
    }

    /// Returns whether all was sent in twice the time that it should take.
    fn flush(&self, vm: &mut Vm) -> Result<bool> {
        let characters = board().uart_status(self.unit).unsent + HARDWARE_CHARACTERS;
        let deadline = board().micros() + 2 * characters as u64 * u64::from(self.character_micros);
        loop {
            let (is_late, status) = (board().micros() > deadline, board().uart_status(self.unit));
            if !status.is_sending || is_late {
                return Ok(!status.is_sending);
            }
            // The end is watched closely, because a half-duplex line turns round after it.
            if status.unsent > 0 {
                board().idle();
            }
            vm.poll()?;
        }
    }
}

/// A count of bytes, where none or a negative one means any number.
fn limit_from(given: Option<Handle>, vm: &mut Vm) -> Result<usize> {
    let limit = given.and_then(Handle::unless_none).map_or(Ok(-1), |limit| limit.to_isize(vm))?;
    Ok(limit.try_into().unwrap_or(usize::MAX))
}

/// Lets every UART finish sending.
pub fn flush_all(vm: &mut Vm) -> Result<()> {
    for unit in 0..MOST_UNITS as u8 {
        if let Some(settings) = Slot::unit(Bus::Uart, unit).find::<Settings>(vm) {
            Port::new(settings.view(vm)).flush(vm)?;
        }
    }
    Ok(())
}

pub fn apply(values: &mut Values) {
    let [unit, rate, bits, parity, stop, _, _, _, flow, ..] = *values;
    let format = UartFormat {
        rate: rate as u32,
        bits: bits as u8,
        odd_parity: (parity != UNSET).then_some(parity == 1),
        two_stop_bits: stop == 2,
        obeys_cts: flow & CTS != 0,
        drives_rts: flow & RTS != 0,
    };
    board().configure_uart(unit as u8, format);
}

fn connect_pins(values: &Values) {
    let [.., invert, flow, _, _, tx, rx, cts, rts, _] = *values;
    // Left open, the receiver's line should look idle.
    board().set_pull(rx as u8, if invert & INVERT_RX == 0 { PULL_UP } else { PULL_DOWN });
    // Like `invert`, this has a bit for each line. TX and RX are always used.
    let used = 0b11 | flow << 2;
    for (line, pin) in [tx, rx, cts, rts].into_iter().enumerate() {
        if used >> line & 1 != 0 {
            board().connect(pin as u8, Bus::Uart, invert >> line & 1 != 0);
        }
    }
}

fn configure(this: Handle<Device>, settings: Handle<Settings>, skipped: usize, args: &Args, vm: &mut Vm) -> Result<()> {
    let mut values = settings.view(vm).values.get();
    SIGNATURE.read(&mut values, skipped, args, vm)?;
    SIGNATURE.check_pins(Bus::Uart, &values, vm)?;
    let [unit, rate, ..] = values;
    values[CHARACTER_TIMEOUT] = values[CHARACTER_TIMEOUT].max(CHARACTER_BITS as i32 * 1000 / rate.max(1) + 1);
    values[BUFFER_SIZES].iter_mut().for_each(|size| *size = SMALLEST_BUFFER.max(*size));
    Port::new(settings.view(vm)).flush(vm)?;
    let current = settings.view(vm).values.get();
    let mut buffers = None;
    if values[BUFFER_SIZES] != current[BUFFER_SIZES] || !settings.view(vm).storage.is_set() {
        let (sending, receiving) = (values[BUFFER_SIZES.start] as usize, values[BUFFER_SIZES.start + 1] as usize);
        let storage = zeroed(sending + receiving, vm)?;
        buffers = Some((storage.pinned_address(vm)?, sending, receiving));
        settings.view(vm).storage.set(storage.object());
    }
    Device::keep(this, settings, &values, vm);
    connect_pins(&values);
    if let Some((address, sending, receiving)) = buffers {
        // SAFETY: the bytes are pinned, no program can reach them, and the registry has them while the UART does.
        #[allow(unsafe_code)]
        unsafe {
            board().open_uart(unit as u8, core::ptr::with_exposed_provenance_mut(address), sending, receiving)
        };
    }
    apply(&mut values);
    Ok(())
}

struct Uart;

#[methods(UART)]
impl Uart {
    fn __new__<'s>(class: Handle<Type>, _args: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Device>> {
        Device::create(class, vm)
    }

    fn __init__(this: Handle<Device>, args: Args, vm: &mut Vm) -> Result<()> {
        configure(this, SIGNATURE.unit(Bus::Uart, &args, vm)?, 0, &args, vm)
    }

    fn init(this: Handle<Device>, args: Args, vm: &mut Vm) -> Result<()> {
        configure(this, Device::settings(this, vm)?, 1, &args, vm)
    }

    fn deinit(this: Handle<Device>, vm: &mut Vm) -> Result<()> {
        let settings = Device::settings(this, vm)?;
        let port = Port::new(settings.view(vm));
        port.flush(vm)?;
        board().close_uart(port.unit);
        settings.view(vm).storage.clear();
        Ok(())
    }

    fn any(this: Handle<Device>, vm: &mut Vm) -> Result<usize> {
        Ok(board().uart_status(Port::of(this, vm)?.unit).received)
    }

    /// How many bytes have come since `init` for which there was no room.
    fn lost(this: Handle<Device>, vm: &mut Vm) -> Result<usize> {
        Ok(board().uart_status(Port::of(this, vm)?.unit).lost)
    }

    fn txdone(this: Handle<Device>, vm: &mut Vm) -> Result<bool> {
        Ok(!board().uart_status(Port::of(this, vm)?.unit).is_sending)
    }

    #[name("read readline")]
    fn read<'s>(
        this: Handle<Device>,
        #[which] which: usize,
        limit: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Option<Handle<'s, Bytes>>> {
        Port::of(this, vm)?.read(limit, which == 1, vm)
    }

    fn __iter__(this: Handle<Device>) -> Handle<Device> {
        this
    }

    fn __next__<'s>(this: Handle<Device>, vm: &mut Vm<'s>) -> Result<Option<Handle<'s, Bytes>>> {
        Port::of(this, vm)?.read(None, true, vm)
    }

    fn readinto(this: Handle<Device>, buffer: BufferMut, limit: Option<Handle>, vm: &mut Vm) -> Result<Option<usize>> {
        let (port, limit) = (Port::of(this, vm)?, limit_from(limit, vm)?.min(buffer.len(vm)));
        // A handler may shorten the buffer meanwhile.
        let mut step = |done: usize, vm: &mut Vm| {
            Ok(buffer.bytes_mut(vm).get_mut(done..limit).map(|room| board().uart_read(port.unit, room, false)))
        };
        let count = port.transfer(limit, port.character_timeout_millis, &mut step, vm)?;
        Ok((count > 0 || limit == 0).then_some(count))
    }

    /// Takes `(buffer)`, `(buffer, length)` or `(buffer, offset, length)`. Only flow control can make it stop short.
    fn write(
        this: Handle<Device>,
        data: Handle,
        first: Option<Handle>,
        second: Option<Handle>,
        vm: &mut Vm,
    ) -> Result<Option<usize>> {
        let (port, data) = (Port::of(this, vm)?, data.buffer_or_str(vm)?);
        let start = if second.is_some() { limit_from(first, vm)? } else { 0 };
        let limit = limit_from(second.or(first), vm)?.min(data.len(vm).saturating_sub(start));
        let mut step = |done: usize, vm: &mut Vm| {
            Ok(data.bytes(vm).get(start + done..start + limit).map(|rest| board().uart_write(port.unit, rest)))
        };
        let patient = Port { timeout_millis: port.timeout_millis + port.character_timeout_millis, ..port };
        let count = patient.transfer(limit, 0, &mut step, vm)?;
        Ok((count > 0 || limit == 0).then_some(count))
    }

    fn flush(this: Handle<Device>, vm: &mut Vm) -> Result<()> {
        let port = Port::of(this, vm)?;
        if port.flush(vm)? {
            Ok(())
        } else {
            os_error(Errno::ETIMEDOUT, message!(vm, "UART({}) is held up by CTS", port.unit)?, vm)
        }
    }

    fn sendbreak(this: Handle<Device>, vm: &mut Vm) -> Result<()> {
        let port = Port::of(this, vm)?;
        port.flush(vm)?;
        board().set_break(port.unit, true);
        board().delay(port.character_micros.min(u32::MAX / 2000) * 2000);
        board().set_break(port.unit, false);
        Ok(())
    }

    /// The stream protocol that `select` and `asyncio` use.
    fn ioctl(this: Handle<Device>, request: isize, argument: Handle, vm: &mut Vm) -> Result<isize> {
        const FLUSH: isize = 1;
        const POLL: isize = 3;
        const CLOSE: isize = 4;
        const READABLE: isize = 1;
        const WRITABLE: isize = 4;
        match request {
            FLUSH => Uart::flush(this, vm).map(|()| 0),
            POLL => {
                let status = board().uart_status(Port::of(this, vm)?.unit);
                let ready = isize::from(status.received > 0) * READABLE + isize::from(status.has_room) * WRITABLE;
                Ok(ready & argument.to_isize(vm)?)
            }
            CLOSE => Ok(0),
            _ => Ok(-Errno::EINVAL.0 as isize),
        }
    }

    fn irq<'s>(
        this: Handle<Device>,
        #[keyword] handler: Option<Handle>,
        #[keyword] trigger: Option<Handle>,
        #[keyword] _hard: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Irq>> {
        const ALL: u16 = TX_IDLE | RX_IDLE | BREAK;
        let unit = Port::of(this, vm)?.unit;
        let irq = Irq::of(Source::uart(unit), vm)?;
        if handler.is_some() || trigger.is_some() {
            let trigger = trigger.map_or(Ok(0), |given| in_range("trigger", given, 0, ALL.into(), vm))? as u16;
            if trigger & !ALL != 0 {
                return raise!(vm, ValueError, "trigger 0x{x} unsupported", trigger & !ALL);
            }
            board().set_uart_trigger(unit, Irq::attach(irq, handler.unwrap_or(Handle::NONE), this.any(), trigger, vm)?);
        }
        Ok(irq)
    }

    fn __repr__<'s>(this: Handle<Device>, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        let template = packed!(
            "UART({}, baudrate={}, bits={}, parity={}, stop={}, tx={}, rx={}, txbuf={}, rxbuf={}, timeout={}, timeout_char={}"
        );
        const SHOWN: [&str; 11] =
            ["id", "baudrate", "bits", "parity", "stop", "tx", "rx", "txbuf", "rxbuf", "timeout", "timeout_char"];
        let start = Device::describe(this, template, &const { SIGNATURE.places(SHOWN) }, vm)?;
        let [unit, _, _, _, _, _, _, invert, ..] = Device::values(this, vm)?;
        let invert =
            anthill_core::text::words("None INV_TX INV_RX INV_TX|INV_RX").nth(invert as usize).unwrap_or_default();
        let trigger = Slot::irq(Source::uart(unit as u8)).find::<Irq>(vm).map_or(0, |irq| Irq::trigger(irq, vm));
        message!(vm, "{}, invert={}, irq={})", start, invert, trigger)
    }
}
