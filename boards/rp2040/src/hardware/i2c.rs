//! The two I2C controllers.

use anthill_machine::board::{I2c, I2cFault, Transfer};
use embassy_rp::pac::i2c::I2c as Controller;
use embassy_rp::pac::i2c::vals::Speed;
use embassy_rp::pac::{I2C0, I2C1};

use super::{Rp2040, frequency, reset_blocks};
use crate::{attention, clock};

/// Commands that wait behind the byte on the wire: enough to keep the bus busy, and few enough to time each byte.
const AHEAD: u8 = 2;
const FIFO_DEPTH: usize = 16;
/// Longer than a byte and a stop take at the slowest clock.
const ABORT_MICROS: u32 = 20_000;

fn controller(unit: u8) -> Controller {
    if unit == 0 { I2C0 } else { I2C1 }
}

fn has_bus(i2c: Controller) -> bool {
    i2c.ic_status().read().mst_activity()
}

fn enable(i2c: Controller, enabled: bool) {
    i2c.ic_enable().write(|control| control.set_enable(enabled));
}

/// Lets go of the bus, with a stop condition.
#[inline(never)]
fn abort(i2c: Controller) {
    if has_bus(i2c) {
        i2c.ic_enable().modify(|control| control.set_abort(true));
        let start = clock::low_micros();
        // The bit clears itself when the abort is over.
        while (has_bus(i2c) || i2c.ic_enable().read().abort()) && clock::low_micros().wrapping_sub(start) < ABORT_MICROS
        {
        }
    }
}

/// Only a reset frees a controller that waits for a line which something holds low.
fn restart(unit: u8, period: u32) {
    let i2c = controller(unit);
    abort(i2c);
    reset_blocks(|blocks| if unit == 0 { blocks.set_i2c0(true) } else { blocks.set_i2c1(true) });
    enable(i2c, false);
    i2c.ic_con().write(|control| {
        control.set_master_mode(true);
        control.set_ic_slave_disable(true);
        control.set_ic_restart_en(true);
        // Fast mode serves for every rate, since the counts below decide the timing.
        control.set_speed(Speed::FAST);
        // "Empty" then means that the last byte has left the wire too.
        control.set_tx_empty_ctrl(true);
    });
    // The controller adds the spike filter's length and 8 cycles to these, which leaves a margin for slow edges.
    let low = period * 3 / 5;
    i2c.ic_fs_scl_lcnt().write(|count| count.0 = low);
    i2c.ic_fs_scl_hcnt().write(|count| count.0 = period - low);
    i2c.ic_fs_spklen().write(|count| count.0 = (low / 16).clamp(1, 0xff));
    // Data must outlast the clock's falling edge by 300 ns, and change well before the next rising one.
    i2c.ic_sda_hold()
        .write(|hold| hold.set_ic_sda_tx_hold((frequency::of_processor() / 3_333_333 + 1).min(low / 3) as u16));
    enable(i2c, true);
}

/// The address changes only while the controller is off, which it cannot be while it has the bus.
fn aim(i2c: Controller, address: u8) {
    if i2c.ic_tar().read().0 != u32::from(address) {
        abort(i2c);
        enable(i2c, false);
        i2c.ic_tar().write(|target| target.0 = address.into());
        enable(i2c, true);
    }
}

impl I2c for Rp2040 {
    fn configure_i2c(&self, unit: u8, hertz: u32) -> u32 {
        // Each half of the period is counted in 16 bits, and must outlast the spike filter by 8 cycles.
        let period = frequency::of_processor().div_ceil(hertz.max(1)).clamp(24, 0xffff * 5 / 3);
        restart(unit, period);
        frequency::of_processor() / period
    }

    fn i2c_transfer(
        &self,
        unit: u8,
        address: u8,
        mut data: Transfer,
        stop: bool,
        timeout: u32,
    ) -> Result<usize, I2cFault> {
        let i2c = controller(unit);
        aim(i2c, address);
        let is_repeated = has_bus(i2c);
        i2c.ic_clr_intr().read();
        let (length, is_read) = match &data {
            Transfer::Write(bytes) => (bytes.len(), false),
            Transfer::Read(bytes) => (bytes.len(), true),
        };
        let (mut sent, mut received, mut progressed_at) = (0, 0, clock::low_micros());
        loop {
            // An abort empties the FIFO, so this comes first: room that is seen here and no abort below is real room.
            let has_room = i2c.ic_txflr().read().txflr() < AHEAD;
            let (now, raised) = (clock::low_micros(), i2c.ic_raw_intr_stat().read());
            let has_stopped = raised.stop_det() && !has_bus(i2c);
            if raised.tx_abrt() {
                // The controller has dropped its commands, and stops by itself.
                if !has_bus(i2c) {
                    return refusal(i2c, sent);
                }
            } else if let (Transfer::Read(bytes), 1..) = (&mut data, i2c.ic_rxflr().read().rxflr()) {
                *bytes.get_mut(received).unwrap_or(&mut 0) = i2c.ic_data_cmd().read().dat();
                (received, progressed_at) = (received + 1, now);
            } else if sent < length {
                if has_room && (!is_read || sent < received + FIFO_DEPTH) {
                    i2c.ic_data_cmd().write(|command| {
                        command.set_restart(sent == 0 && is_repeated);
                        command.set_stop(stop && sent + 1 == length);
                        command.set_cmd(is_read);
                        if let Transfer::Write(bytes) = data {
                            command.set_dat(bytes.get(sent).copied().unwrap_or(0));
                        }
                    });
                    (sent, progressed_at) = (sent + 1, now);
                }
            } else {
                let has_ended = if stop { has_stopped } else { is_read || raised.tx_empty() };
                if has_ended && (!is_read || received >= length) {
                    return Ok(length);
                }
            }
            if now.wrapping_sub(progressed_at) > timeout || attention::is_interrupted() {
                restart(unit, i2c.ic_fs_scl_lcnt().read().0 + i2c.ic_fs_scl_hcnt().read().0);
                return Err(I2cFault::Stuck);
            }
        }
    }
}

/// What an aborted transfer comes to, after `sent` commands.
fn refusal(i2c: Controller, sent: usize) -> Result<usize, I2cFault> {
    let cause = i2c.ic_tx_abrt_source().read();
    i2c.ic_clr_tx_abrt().read();
    match () {
        _ if cause.abrt_txdata_noack() => Ok(sent.saturating_sub(usize::from(cause.tx_flush_cnt()) + 1)),
        _ if cause.arb_lost() => Err(I2cFault::Stuck),
        _ => Err(I2cFault::NoAnswer),
    }
}

pub fn release() {
    for i2c in [I2C0, I2C1] {
        abort(i2c);
        enable(i2c, false);
    }
}
