//! Anthill on the Raspberry Pi Pico: the REPL on a USB serial port.

#![no_std]
#![no_main]

mod clock;
mod console;
mod crash;
mod memory;
mod platform;
mod runtime;
mod usb;

use anthill_core::Settings;
use defmt_rtt as _;

use crate::memory::FreeRam;
use crate::platform::Pico;

/// What the interpreter may use between two checks of the stack, and an interrupt on top of that.
const STACK_MARGIN: usize = 3 * 1024;

#[cortex_m_rt::entry]
fn main() -> ! {
    let peripherals = embassy_rp::init(embassy_rp::config::Config::default());
    // SAFETY: `main` runs once, and `init` has started the USB controller.
    let [ram, mut usb_ram] = unsafe { FreeRam::take() };
    clock::start();
    console::start(&mut usb_ram);
    usb::start(peripherals.USB, &mut usb_ram);
    crash::report_previous();

    let arena = ram.into_bytes();
    defmt::info!("arena of {=usize} bytes", arena.len());
    let native_stack_limit = memory::stack().start + STACK_MARGIN;
    let settings = Settings { interrupt: &console::INTERRUPT, native_stack_limit, stress: false };
    anthill_core::serve(arena, &mut Pico, settings, &[]);
    defmt::panic!("the arena is too small for an interpreter")
}
