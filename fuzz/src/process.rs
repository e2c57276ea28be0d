//! Child processes that may crash, and a Ctrl-C that comes when an interpreter has worked for too long.

use std::os::unix::process::ExitStatusExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;
use std::{io, ptr};

pub static INTERRUPT: AtomicBool = AtomicBool::new(false);
static IGNORED_INTERRUPTS: AtomicU32 = AtomicU32::new(0);
/// So many interrupts that nothing looked at are a hang.
const MOST_IGNORED: u32 = 200;

/// Raises `INTERRUPT` after each `period` of processor time, so a busy machine changes nothing. Zero stops that.
pub fn interrupt_every(period: Duration) {
    INTERRUPT.store(false, Relaxed);
    IGNORED_INTERRUPTS.store(0, Relaxed);
    let period = libc::timeval { tv_sec: period.as_secs() as _, tv_usec: period.subsec_micros() as _ };
    // SAFETY: the handler does only what a signal handler may, and the timer's settings outlive the call.
    unsafe {
        libc::signal(libc::SIGVTALRM, on_timer as *const () as libc::sighandler_t);
        libc::setitimer(
            libc::ITIMER_VIRTUAL,
            &libc::itimerval { it_interval: period, it_value: period },
            ptr::null_mut(),
        );
    }
}

/// Runs `body` with such interrupts.
pub fn interrupted_every<T>(period: Duration, body: impl FnOnce() -> T) -> T {
    interrupt_every(period);
    let result = body();
    interrupt_every(Duration::ZERO);
    result
}

extern "C" fn on_timer(_signal: i32) {
    if !INTERRUPT.swap(true, Relaxed) {
        IGNORED_INTERRUPTS.store(0, Relaxed);
    } else if IGNORED_INTERRUPTS.fetch_add(1, Relaxed) == MOST_IGNORED {
        let message = b"Ctrl-C does not end this\n";
        // SAFETY: the message is that long.
        unsafe { libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len()) };
        std::process::abort();
    }
}

/// Copies this process, which must have one thread. The child gets `None` at once, and the parent how the child ended.
pub fn fork() -> Option<ExitStatus> {
    let mut status = 0;
    // SAFETY: with one thread, no lock is held that the child could need.
    let child = unsafe { libc::fork() };
    if child == 0 {
        return None;
    }
    // SAFETY: `status` outlives the call.
    assert!(child > 0 && unsafe { libc::waitpid(child, &mut status, 0) } == child, "{}", io::Error::last_os_error());
    Some(ExitStatus::from_raw(status))
}

/// Runs `body` in a child process, and returns whether that neither panicked nor crashed.
pub fn isolated(body: impl FnOnce()) -> bool {
    match fork() {
        Some(status) => status.success(),
        None => std::process::exit(i32::from(catch_unwind(AssertUnwindSafe(body)).is_err())),
    }
}
