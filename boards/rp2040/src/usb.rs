//! The USB serial port, served wholly from its interrupt so that it works whatever Python is doing.
//!
//! There is no executor. Every event that embassy-usb could wait for raises this one interrupt, so the handler polls
//! the device and the two endpoints each time, and wakers have nothing to do.

use core::pin::Pin;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::task::{Context, Poll, Waker};

use cortex_m_rt::interrupt;
use embassy_futures::poll_once;
use embassy_rp::interrupt::InterruptExt;
use embassy_rp::interrupt::typelevel::{Binding, Handler as _, USBCTRL_IRQ};
use embassy_rp::peripherals::USB;
use embassy_rp::usb::{Driver, InterruptHandler};
use embassy_rp::{Peri, interrupt};
use embassy_usb::class::cdc_acm::{CdcAcmClass, State};
use embassy_usb::control::{OutResponse, Request, RequestType};
use embassy_usb::{Builder, Config, Handler};

use crate::clock::{self, Alarm};
use crate::console::{self, link};
use crate::memory::FreeRam;

pub const PACKET_SIZE: usize = 64;
/// A longer packet to the host can hang the controller, on a Raspberry Pi 4 above all (erratum RP2040-E15).
/// Being short, each packet also ends the host's read, so no empty one has to follow.
const LONGEST_OUTGOING: usize = 50;
/// Raspberry Pi's ids for a Pico with a CDC serial port, which every system binds to its own driver.
const VENDOR_ID: u16 = 0x2e8a;
const PRODUCT_ID: u16 = 0x000a;
/// How long output may wait for more to share its packet: one USB frame.
const GATHER_MICROS: u32 = 1_000;
/// A Unix port echoes what it receives until the program that opened it has set it up, so hold output back that long.
const SETTLE_MICROS: u32 = 50_000;

static mut PORT: Option<&'static mut Port> = None;
/// Data Terminal Ready: a program on the host has the port open.
static DTR: AtomicBool = AtomicBool::new(false);
static SUSPENDED: AtomicBool = AtomicBool::new(false);

struct Packet {
    bytes: [u8; PACKET_SIZE],
    /// `None` while there is no packet. USB packets can be empty.
    length: Option<usize>,
}

impl Packet {
    const NONE: Packet = Packet { bytes: [0; PACKET_SIZE], length: None };

    fn contents(&self) -> Option<&[u8]> {
        self.bytes.get(..self.length?)
    }
}

struct Port {
    device: Pin<&'static mut dyn Future<Output = ()>>,
    serial: CdcAcmClass<'static, Driver<'static, USB>>,
    incoming: Packet,
    outgoing: Packet,
    /// When the attached terminal will be ready for output.
    settled_at: u64,
}

impl Port {
    fn serve(&mut self) {
        _ = self.device.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let configured = poll_once(self.serial.wait_connection()).is_ready();
        self.track_terminal(configured && DTR.load(Relaxed) && !SUSPENDED.load(Relaxed));
        if configured {
            self.receive();
        }
        if console::is_attached() {
            if clock::micros() >= self.settled_at {
                self.send();
            } else {
                serve_soon();
            }
        }
    }

    fn track_terminal(&mut self, attached: bool) {
        if attached == console::is_attached() {
            return;
        }
        defmt::info!("terminal attached: {=bool}", attached);
        link::set_attached(attached);
        if attached {
            self.settled_at = clock::micros() + u64::from(SETTLE_MICROS);
            // Unread input from an earlier terminal must not stand between this one and its Ctrl-C.
            if self.incoming.length.take().is_some() {
                link::discard_input();
            }
        }
    }

    fn receive(&mut self) {
        while self.incoming.contents().is_none_or(link::offer_input) {
            self.incoming.length = None;
            let Poll::Ready(Ok(length)) = poll_once(self.serial.read_packet(&mut self.incoming.bytes)) else { return };
            self.incoming.length = Some(length);
        }
    }

    fn send(&mut self) {
        if self.outgoing.length.is_none() {
            let length = link::take_output(&mut self.outgoing.bytes[..LONGEST_OUTGOING]);
            self.outgoing.length = (length > 0).then_some(length);
        }
        let Some(packet) = self.outgoing.contents() else { return };
        if poll_once(self.serial.write_packet(packet)).is_ready() {
            self.outgoing.length = None;
        }
    }
}

/// Watches for the terminal coming and going.
struct BusEvents;

impl Handler for BusEvents {
    /// To a board with its own power, a pulled cable looks like a suspended bus.
    fn suspended(&mut self, suspended: bool) {
        SUSPENDED.store(suspended, Relaxed);
    }

    fn reset(&mut self) {
        self.suspended(false);
        DTR.store(false, Relaxed);
    }

    /// The serial class would take this request only if it is addressed to its interface, and rp2040js's is not.
    fn control_out(&mut self, request: Request, _: &[u8]) -> Option<OutResponse> {
        const SET_CONTROL_LINE_STATE: u8 = 0x22;
        (request.request_type == RequestType::Class && request.request == SET_CONTROL_LINE_STATE).then(|| {
            DTR.store(request.value & 1 != 0, Relaxed);
            OutResponse::Accepted
        })
    }
}

#[derive(Clone, Copy)]
struct Irq;

// SAFETY: the handler below calls the driver's.
unsafe impl Binding<USBCTRL_IRQ, InterruptHandler<USB>> for Irq {}

#[interrupt]
fn USBCTRL_IRQ() {
    // SAFETY: this is the driver's interrupt, and after `start` nothing else touches `PORT`.
    let port = unsafe {
        InterruptHandler::<USB>::on_interrupt();
        &mut *core::ptr::addr_of_mut!(PORT)
    };
    if let Some(port) = port {
        port.serve();
    }
}

/// The flash's unique id in lower-case hexadecimal, as under MicroPython.
#[cfg(feature = "hardware")]
fn serial_number(ram: &mut FreeRam) -> &'static str {
    let (id, digits) = (crate::flash::unique_id(), ram.keep(heapless::String::<16>::new()));
    for index in 0..digits.capacity() {
        let nibble = id[index / 2] >> (4 - 4 * (index % 2)) & 15;
        let _there_is_room = digits.push(char::from(if nibble < 10 { b'0' } else { b'a' - 10 } + nibble));
    }
    digits
}

/// Kept out of line so that its large temporaries leave the stack before the interpreter starts.
#[inline(never)]
pub fn start(usb: Peri<'static, USB>, ram: &mut FreeRam) {
    let mut config = Config::new(VENDOR_ID, PRODUCT_ID);
    config.manufacturer = Some("Anthill");
    // Thonny looks for the word "Python".
    config.product = Some("Anthill Python");
    #[cfg(feature = "hardware")]
    {
        // With it a host keeps the port's name from one socket to the next, and `mpremote connect id:` finds the board.
        config.serial_number = Some(serial_number(ram));
    }
    config.max_power = 250;

    let (configuration, capabilities, control) = (ram.keep([0; 80]), ram.keep([0; 16]), ram.keep([0; 64]));
    let mut builder = Builder::new(Driver::new(usb, Irq), config, configuration, capabilities, &mut [], control);
    builder.handler(ram.keep(BusEvents));
    let serial = CdcAcmClass::new(&mut builder, ram.keep(State::new()), PACKET_SIZE as u16);
    let device = ram.keep(builder.build());
    let device = Pin::static_mut(ram.keep(async { device.run().await }));
    let (incoming, outgoing) = (Packet::NONE, Packet::NONE);
    let port = ram.keep(Port { device, serial, incoming, outgoing, settled_at: 0 });
    // SAFETY: the only other user, the interrupt handler, cannot run meanwhile.
    cortex_m::interrupt::free(|_| unsafe { PORT = Some(port) });
    serve_now();
}

pub fn serve_now() {
    interrupt::USBCTRL_IRQ.pend();
}

pub fn serve_soon() {
    if !Alarm::Usb.is_set() {
        Alarm::Usb.set(GATHER_MICROS);
    }
}
