//! Stopping a script from outside.

use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::SeqCst;

/// Stops a script, from an interrupt handler or another thread.
/// Give one to [`Builder::interrupt`](crate::Builder::interrupt).
///
/// The script notices at its next backward jump, call or sleep, and so do built-ins that can take long.
///
/// ```
/// # use anthill_core::{ErrorKind, Interpreter, Interrupt, Printer};
/// # let (mut memory, mut console) = ([core::mem::MaybeUninit::uninit(); 200_000], Printer::new(|_| ()));
/// static WATCHDOG: Interrupt = Interrupt::new();
///
/// let mut python = Interpreter::builder(&mut memory, &mut console).interrupt(&WATCHDOG).build()?;
/// std::thread::spawn(|| WATCHDOG.halt());
/// assert_eq!(python.run("while True: pass").unwrap_err().kind(), ErrorKind::KeyboardInterrupt);
/// WATCHDOG.clear();
/// # Ok::<(), anthill_core::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Interrupt {
    pub(super) flag: AtomicBool,
    is_halted: AtomicBool,
}

impl Interrupt {
    /// One that is not raised.
    pub const fn new() -> Interrupt {
        Interrupt { flag: AtomicBool::new(false), is_halted: AtomicBool::new(false) }
    }

    /// Raises one `KeyboardInterrupt`, as Ctrl-C does. The script can catch it.
    pub fn raise(&self) {
        self.flag.store(true, SeqCst);
    }

    /// Raises `KeyboardInterrupt` again and again until [`clear`](Self::clear), so a script that catches it ends too.
    pub fn halt(&self) {
        self.is_halted.store(true, SeqCst);
        self.raise();
    }

    /// Lets scripts run again.
    pub fn clear(&self) {
        self.is_halted.store(false, SeqCst);
        self.flag.store(false, SeqCst);
    }

    /// Whether the script has yet to notice. A [`Platform`](crate::platform::Platform) that waits should stop then.
    pub fn is_raised(&self) -> bool {
        self.flag.load(SeqCst)
    }

    /// Called when the interpreter has lowered the flag.
    pub(crate) fn renew(&self) {
        if self.is_halted.load(SeqCst) {
            self.raise();
        }
    }
}
