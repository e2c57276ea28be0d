//! The routines that compiled code calls for what a Cortex-M0+ cannot do in one instruction.
//!
//! Rust's own are portable, slow, and run from flash, where they compete with the interpreter for the cache. They
//! are weak symbols, so these take their place, in every crate. All run from RAM and follow the Arm run-time ABI:
//! a 64-bit value comes in r0 (low) and r1 (high), a second one in r2 and r3, and r4 to r11 are preserved.
//!
//! `tools/board-tests/runtime.test.js` calls each of them on the virtual Pico and checks it against the host.

use anthill_number::soft;

core::arch::global_asm!(
    ".syntax unified",
    ".macro entry name",
    ".global \\name",
    ".type \\name, %function",
    ".thumb_func",
    "\\name:",
    ".endm",
    ".pushsection .data.runtime, \"ax\", %progbits",
    ".balign 4",
    include_str!("integer.s"),
    include_str!("double_add.s"),
    include_str!("double_multiply.s"),
    include_str!("double_convert.s"),
    include_str!("memory.s"),
    ".popsection",
    options(raw),
);

// The routines above call these for the operands that they leave out.
#[unsafe(no_mangle)]
extern "C" fn add_any_doubles(x: f64, y: f64) -> f64 {
    soft::add(x, y)
}

#[unsafe(no_mangle)]
extern "C" fn multiply_any_doubles(x: f64, y: f64) -> f64 {
    soft::multiply(x, y)
}

#[unsafe(no_mangle)]
extern "C" fn divide_any_doubles(x: f64, y: f64) -> f64 {
    soft::divide(x, y)
}
