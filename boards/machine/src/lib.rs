//! `machine`: the Python side of a board's hardware.
//!
//! A firmware implements the traits in [`board`], names its implementation with [`board!`], and passes [`MACHINE`] to
//! the interpreter. Its interrupts put [`Event`]s in an [`EventQueue`], and this crate calls their handlers later.

#![no_std]
#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod adc;
pub mod board;
mod device;
mod i2c;
mod irq;
mod memory;
mod pin;
mod pulses;
mod pwm;
mod queue;
mod registry;
mod rtc;
mod signal;
mod soft_i2c;
mod spi;
mod system;
mod timer;
mod uart;

use anthill_core::prelude::*;
pub use irq::Irq;
pub use pin::pin_number;
pub use queue::{Event, EventQueue, Source};

pub static MACHINE: NativeModule = NativeModule::new("machine")
    .functions(&[&system::MACHINE_FUNCTIONS, &pulses::MACHINE_FUNCTIONS])
    .types(&[&[
        &pin::PIN,
        &signal::SIGNAL,
        &adc::ADC,
        &pwm::PWM,
        &i2c::I2C,
        &i2c::SOFT_I2C,
        &spi::SPI,
        &spi::SOFT_SPI,
        &uart::UART,
        &timer::TIMER,
        &rtc::RTC,
        &system::WATCHDOG,
    ]])
    .constants(&[
        ("mem8", Constant::Value(memory::WINDOWS[0].as_static())),
        ("mem16", Constant::Value(memory::WINDOWS[1].as_static())),
        ("mem32", Constant::Value(memory::WINDOWS[2].as_static())),
        ("dht_readinto", Constant::Borrowed(&"_onewire")),
        ("PWRON_RESET", Constant::int(board::ResetCause::PowerOn as isize)),
        ("WDT_RESET", Constant::int(board::ResetCause::Watchdog as isize)),
    ]);
