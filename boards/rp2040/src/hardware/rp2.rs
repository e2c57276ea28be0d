//! `_rp2`: the FIFOs and interrupts of the PIO blocks and of DMA. The core's `lib/rp2` does the rest.
//!
//! A block has two interrupt lines. Line 0 is enabled for the flags that `PIO.irq` asks for and line 1 for those of
//! `StateMachine.irq`, so their enable registers are all the state there is.

use anthill_core::prelude::*;
use anthill_core::types::buffer::Buffer;
use anthill_core::types::scalar::Scalar;
use anthill_machine::board::Gpio;
use anthill_machine::{Irq, Source, pin_number};
use cortex_m::peripheral::NVIC;
use cortex_m_rt::interrupt;
use embassy_rp::interrupt;
use embassy_rp::pac::common::{RW, Reg};
use embassy_rp::pac::pio::Pio;
use embassy_rp::pac::{DMA, PIO0, PIO1};

use super::{Rp2040, events, gpio, reset_blocks};

pub static RP2: NativeModule =
    NativeModule::new("_rp2").types(&[&[&FIFOS, &anthill_littlefs::FLASH]]).functions(&[&RP2_FUNCTIONS]);

/// The sources of events are the two blocks, then the eight state machines, and then the channels.
const FIRST_MACHINE: u8 = 2;
const FIRST_CHANNEL: u8 = 10;
const CHANNELS: u8 = 12;
/// Where the state machines' flags are in a block's interrupt registers.
const FLAGS_AT: u8 = 8;
/// Where a channel's control register names the one to start next.
const CHAIN_TO_AT: u32 = 11;
/// The lines of both blocks, and the first of DMA, as bits of the NVIC's registers.
const INTERRUPTS: u32 = 0b11111 << interrupt::PIO0_IRQ_0 as u32;

#[inline(always)]
fn block(number: u8) -> Pio {
    if number == 0 { PIO0 } else { PIO1 }
}

/// A state machine's two queues.
#[object(FIFOS)]
struct Fifos {
    id: Raw<u8>,
}

static FIFOS: NativeType = NativeType::new::<Fifos>(&FIFOS, "_rp2.Fifos").subclassable().methods(&[&FIFOS_METHODS]);

/// Waits until a word can be put or got. Handlers run meanwhile, and Ctrl-C ends it.
#[inline(never)]
fn exchange(id: u8, word: Option<u32>, vm: &mut Vm) -> Result<u32> {
    let (pio, machine) = (block(id / 4), usize::from(id % 4));
    loop {
        let status = pio.fstat().read();
        match word {
            Some(word) if status.txfull() >> machine & 1 == 0 => {
                pio.txf(machine).write_value(word);
                return Ok(word);
            }
            None if status.rxempty() >> machine & 1 == 0 => return Ok(pio.rxf(machine).read()),
            _ => vm.poll()?,
        }
    }
}

/// The kind of item in a buffer, and how many bytes they fill.
#[inline(never)]
fn items(buffer: Buffer, vm: &mut Vm) -> Result<(Scalar, usize)> {
    match buffer.object().get(vm).scalar() {
        scalar if scalar.size() <= 4 && scalar.code() != b'f' => Ok((scalar, buffer.len(vm))),
        _ => raise!(vm, ValueError, "unsupported buffer type"),
    }
}

#[methods(FIFOS)]
impl Fifos {
    fn __new__<'s>(class: Handle<Type>, id: isize, vm: &mut Vm<'s>) -> Result<Handle<'s, Fifos>> {
        let made = vm.instantiate::<Fifos>(class, 0)?;
        made.view(vm).id.set(id as u8 % 8);
        Ok(made)
    }

    fn put(
        this: Handle<Fifos>,
        #[keyword] value: Handle,
        #[keyword]
        #[default(0)]
        shift: isize,
        vm: &mut Vm,
    ) -> Result<()> {
        let (id, shift) = (this.view(vm).id.get(), shift as u32);
        let word = match value.as_small() {
            Some(word) => word as u32,
            None if value.get(vm).contents().is_none() => value.to_wrapped_u64(vm)? as u32,
            None => {
                let buffer = value.buffer_or_str(vm)?;
                let ((scalar, length), mut at) = (items(buffer, vm)?, 0);
                while at < length {
                    exchange(id, Some((scalar.bits(buffer.bytes(vm), at) as u32).unbounded_shl(shift)), vm)?;
                    at += scalar.size();
                }
                return Ok(());
            }
        };
        exchange(id, Some(word.unbounded_shl(shift)), vm).map(drop)
    }

    fn get<'s>(
        this: Handle<Fifos>,
        #[keyword] buf: Option<Handle>,
        #[keyword]
        #[default(0)]
        shift: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s>> {
        let (id, shift) = (this.view(vm).id.get(), shift as u32);
        let Some(buffer) = buf.and_then(Handle::unless_none) else {
            let word = exchange(id, None, vm)?.unbounded_shr(shift);
            return vm.new_int(word.into());
        };
        let buffer = buffer.buffer_mut(vm)?;
        let ((scalar, length), mut at) = (items(*buffer, vm)?, 0);
        while at < length {
            scalar.store(exchange(id, None, vm)?.unbounded_shr(shift).into(), buffer.bytes_mut(vm), at);
            at += scalar.size();
        }
        Ok(vm.root(buffer.object().get(vm)))
    }

    #[name("tx_fifo rx_fifo")]
    fn level(this: Handle<Fifos>, #[which] which: usize, vm: &mut Vm) -> usize {
        let id = this.view(vm).id.get();
        block(id / 4).flevel().read().0 as usize >> (8 * usize::from(id % 4) + 4 * which) & 15
    }
}

struct Rp2;

#[functions(RP2)]
impl Rp2 {
    /// Returns the `irq` of a source. Unless the handler is `...`, it is set up first.
    fn listen<'s>(
        source: isize,
        owner: Handle,
        handler: Handle,
        trigger: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Irq>> {
        let source = source as u8 % (FIRST_CHANNEL + CHANNELS);
        let irq = Irq::of(Source::other(source), vm)?;
        if handler == anthill_core::types::singletons::ELLIPSIS.value() {
            return Ok(irq);
        }
        let trigger = u32::from(Irq::attach(irq, handler, owner, trigger as u16, vm)?);
        let (enables, all, shift) = match source {
            ..FIRST_MACHINE => (block(source).irqs(0).inte().as_ptr().cast(), 0xf << FLAGS_AT, 0),
            FIRST_MACHINE..FIRST_CHANNEL => {
                let id = source - FIRST_MACHINE;
                (block(id / 4).irqs(1).inte().as_ptr().cast(), 1, FLAGS_AT + id % 4)
            }
            _ => {
                // An earlier transfer's end is not this handler's business.
                DMA.ints(0).write_value(1 << (source - FIRST_CHANNEL));
                (DMA.inte(0).as_ptr(), 1, source - FIRST_CHANNEL)
            }
        };
        // SAFETY: each of the three is a register of one word.
        let enables = unsafe { Reg::<u32, RW>::from_ptr(enables) };
        enables.write_value(enables.read() & !(all << shift) | (trigger & all) << shift);
        end_silence();
        Ok(irq)
    }

    #[name("pin_number")]
    fn number_of(pin: Handle, vm: &mut Vm) -> Result<usize> {
        pin_number(pin, vm).map(usize::from)
    }

    /// A group of pins may run on into numbers that have no pad.
    fn select(pin: isize, function: isize) {
        if (0..Rp2040.pin_count().into()).contains(&pin) {
            gpio::select(pin as u8, function as u8 & 31);
        }
    }

    fn bootsel_button() -> usize {
        // SAFETY: the button has no state, and the driver masks interrupts while the flash is out of reach.
        embassy_rp::bootsel::is_bootsel_pressed(unsafe { embassy_rp::peripherals::BOOTSEL::steal() }).into()
    }
}

/// Lowers the flags that were asked for, which lets an `irq(block, ...)` go on, and queues their events.
#[inline(never)]
fn take_interrupts() {
    // The lines need not have the same priority.
    cortex_m::interrupt::free(|_| take_raised());
}

fn take_raised() {
    let mut is_behind = false;
    for number in 0..2 {
        let pio = block(number);
        let (whole, single) = (pio.irqs(0).ints().read().0, pio.irqs(1).ints().read().0);
        let raised = ((whole | single) >> FLAGS_AT) as u8;
        pio.irq().write(|lowered| lowered.set_irq(raised));
        is_behind |= whole != 0 && !events::post(Source::other(number), whole as u16);
        is_behind |= !post_each(FIRST_MACHINE + 4 * number, single >> FLAGS_AT);
        is_behind |= pio.irq().read().irq() & raised != 0;
    }
    let finished = DMA.ints(0).read();
    DMA.ints(0).write_value(finished);
    is_behind |= !post_each(FIRST_CHANNEL, finished);
    // Flags that come back as fast as they are lowered would leave the interpreter no time. They wait for its handlers.
    if is_behind || DMA.ints(0).read() & finished != 0 {
        // SAFETY: masking these breaks nothing, and `end_silence` follows the handlers.
        unsafe { (*NVIC::PTR).icer[0].write(INTERRUPTS) };
    }
}

/// Queues an event for each bit, from this source on. Returns whether all were kept.
#[inline(never)]
fn post_each(mut source: u8, mut raised: u32) -> bool {
    let mut are_kept = true;
    while raised != 0 {
        are_kept &= raised & 1 == 0 || events::post(Source::other(source), 1);
        (source, raised) = (source + 1, raised >> 1);
    }
    are_kept
}

/// Lets the interrupts in, now that the handlers have had their turn.
pub(super) fn end_silence() {
    // SAFETY: no critical section relies on these being masked in the NVIC.
    unsafe { (*NVIC::PTR).iser[0].write(INTERRUPTS) };
}

#[interrupt]
fn PIO0_IRQ_0() {
    take_interrupts();
}

#[interrupt]
fn PIO0_IRQ_1() {
    take_interrupts();
}

#[interrupt]
fn PIO1_IRQ_0() {
    take_interrupts();
}

#[interrupt]
fn PIO1_IRQ_1() {
    take_interrupts();
}

#[interrupt]
fn DMA_IRQ_0() {
    take_interrupts();
}

/// DMA stops first, so that no transfer is cut off in the middle of an access to the bus.
pub(super) fn release() {
    DMA.inte(0).write_value(0);
    for channel in 0..usize::from(CHANNELS) {
        // Disabled, and chained to itself, which means to no other.
        DMA.ch(channel).al1_ctrl().write_value((channel as u32) << CHAIN_TO_AT);
    }
    DMA.chan_abort().write(|aborted| aborted.set_chan_abort((1 << CHANNELS) - 1));
    while (0..usize::from(CHANNELS)).any(|channel| DMA.ch(channel).ctrl_trig().read().busy()) {}
    for number in 0..2 {
        block(number).ctrl().write(|_| {});
    }
    reset_blocks(|blocks| {
        blocks.set_dma(true);
        blocks.set_pio0(true);
        blocks.set_pio1(true);
    });
}
