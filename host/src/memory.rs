//! How much heap and native stack the interpreter gets.

use std::{fs, iter};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Room for some ten thousand levels, as in CPython. With more, a `repr` that is too deep would take seconds to fail.
const STACK_SIZE: u64 = if cfg!(debug_assertions) { 48 << 20 } else { 12 << 20 };

const SMALLEST_USUAL_HEAP: u64 = 16 << 20;
/// For a system that does not say what it has.
const ASSUMED_MEMORY: u64 = 8 << 30;
/// A container that has no limit shows one beyond this.
const LARGEST_LIMIT: u64 = 1 << 62;
const LARGEST_HEAP: u64 = 1 << if usize::BITS > 32 { 38 } else { 30 };

/// Returns how much of this thread's stack Python may use. A thread with a larger one would take too long to start.
pub fn reserve_stack() -> usize {
    let limit = getrlimit(Resource::Stack);
    // Only Linux lets the stack of a running process grow to a new limit.
    let wanted = Some(limit.maximum.map_or(STACK_SIZE, |most| most.min(STACK_SIZE)));
    let has_grown =
        cfg!(target_os = "linux") && setrlimit(Resource::Stack, Rlimit { current: wanted, ..limit }).is_ok();
    let size = if has_grown { wanted } else { limit.current }.map_or(STACK_SIZE, |size| size.min(STACK_SIZE));
    // The rest is for the arguments, the environment, and what runs between two checks of the stack.
    (size / 8 * 5) as usize
}

/// Address space only: the interpreter touches as much as its live data needs.
pub fn reserve_heap(size: Option<usize>) -> Option<Vec<u8>> {
    let reserve = |size| {
        let mut heap = Vec::new();
        heap.try_reserve_exact(size).ok().map(|()| heap)
    };
    // A limit on address space may refuse even the usual size.
    size.map_or_else(|| iter::successors(Some(usual_heap()), |size| Some(size / 2)).find_map(reserve), reserve)
}

/// Half of the memory that is to be had, so that a program meets `MemoryError` before the system kills it.
fn usual_heap() -> usize {
    let in_system = number_after("MemAvailable:", "/proc/meminfo").map_or(ASSUMED_MEMORY, |kib| kib << 10);
    // In the second version of Linux's control groups, and in the first.
    let in_container = [
        ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.stat", "anon"),
        ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory/memory.stat", "total_rss"),
    ];
    let available = in_container.iter().fold(in_system, |least, (limit, usage, label)| {
        match number_after("", limit).filter(|&limit| limit < LARGEST_LIMIT) {
            Some(limit) => least.min(limit.saturating_sub(number_after(label, usage).unwrap_or(0))),
            None => least,
        }
    });
    (available / 2).clamp(SMALLEST_USUAL_HEAP, LARGEST_HEAP) as usize
}

/// The crates that know these files read several more, which makes start-up a tenth slower.
fn number_after(label: &str, path: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_by_their_labels() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let find = |text: &str, label| {
            fs::write(&file, text).unwrap();
            number_after(label, file.path().to_str().unwrap())
        };
        assert_eq!(find("MemFree:  1 kB\nMemAvailable:   2048 kB\n", "MemAvailable:"), Some(2048));
        assert_eq!(find("anon_thp 1\nanon 4096\n", "anon"), Some(4096));
        assert_eq!(find("536870912\n", ""), Some(1 << 29));
        assert_eq!(find("max\n", ""), None);
    }
}
