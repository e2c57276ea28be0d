//! The filesystem on a PC, where thousands of operations and power cuts take seconds.

mod support;

use support::{BLOCK, Board};

const SNAPSHOT: &str = "
import os
def snapshot():
    found = {}
    for folder, _, names in os.walk('/'):
        for name in names:
            with open(folder + '/' + name, 'rb') as file:
                data = file.read()
            found[folder + '/' + name] = len(data), sum(data)
    return sorted(found.items())
";

#[test]
fn the_shared_scripts_pass_on_littlefs() {
    for name in ["files/random_operations", "files/forgotten_files", "files/python_filesystem", "system/files"] {
        let read = |end| std::fs::read_to_string(format!("{}/../../tests/{name}.{end}", env!("CARGO_MANIFEST_DIR")));
        assert_eq!(Board::blank(64).run(&read("py").unwrap()), read("out").unwrap(), "{name}");
    }
}

#[test]
fn random_operations_agree_with_a_model() {
    let seeds = std::env::var("SEEDS").map_or(3, |count| count.parse().unwrap());
    for seed in 1..=seeds {
        let (mut board, script) = (Board::blank(120), include_str!("model.py"));
        let state = board.run(&format!("{script}\n{SNAPSHOT}\nexercise({seed}, 400)\nprint(snapshot())"));
        assert_eq!(board.run(&format!("{SNAPSHOT}print(snapshot())")), state);
    }
}

#[test]
fn a_block_device_in_python_works_while_the_heap_moves() {
    let mut board = Board::blank(8);
    board.stress = true;
    let script = [include_str!("model.py"), include_str!("block_device.py")].concat();
    assert_eq!(board.run(&script), "OSError 19\n['a'] text\nOSError 30\nKeyError unplugged\nOSError 5\ntext\n");
}

#[test]
fn small_changes_seldom_erase_a_block() {
    let mut board = Board::blank(24);
    let turn = "
import os
os.makedirs('settings', exist_ok=True)
for turn in range(10):
    with open('settings/new', 'w') as file:
        file.write(str(turn))
    os.rename('settings/new', 'settings/current')";
    board.run(turn);
    board.erases = 0;
    // Each run starts afresh, and makes 30 commits. A block has room for 14.
    for _ in 0..7 {
        board.run(turn);
    }
    assert!(board.erases <= 16, "{} erases", board.erases);
}

#[test]
fn a_power_cut_leaves_the_files_as_they_were_before_or_after_a_step() {
    let workload = "
def write(name, mode, size):
    with open(name, mode) as file:
        file.write(bytes(range(250)) * (size // 250) + name.encode())
steps = [(write, 'keep', 'wb', 5000), (os.mkdir, 'd'), (write, 'd/small', 'wb', 0), (write, 'log', 'wb', 0)]
for turn in range(8):
    steps += [(write, 'log', 'ab', 250), (write, 'new', 'wb', 250 * turn), (os.rename, 'new', 'd/small')]
steps += [(write, 'keep', 'wb', 750), (os.remove, 'log'), (os.rename, 'd', 'e'), (os.remove, 'e/small'), (os.rmdir, 'e')]
for step, *arguments in steps:
    print(snapshot())
    step(*arguments)
print(snapshot())";
    let mut board = Board::blank(24);
    board.cuts = Some(Vec::new());
    let states = board.run(&[SNAPSHOT, workload].concat());
    let (states, cuts) = (Vec::from_iter(states.lines()), board.cuts.unwrap());
    assert!(cuts.len() > 300);
    for (flash, printed) in cuts {
        let done = printed.matches("]\n").count().saturating_sub(1);
        // A file is made empty, and then filled.
        let check = "print([file for file in snapshot() if file[1][0]])
open('after', 'w').write('x' * 5000)
assert open('after').read() == 'x' * 5000";
        let found = Board::with_flash(flash).run(&[SNAPSHOT, check].concat());
        assert!(states[done..done + 2].contains(&found.trim()), "{found} in step {done}");
    }
}

#[test]
fn a_full_disk_damages_nothing() {
    let script = "
open('keep', 'w').write('k' * 6000)
before = snapshot()
def fill_a_file():
    with open('keep', 'a') as file:
        while True:
            file.write('x' * 1000)
def fill_with(make):
    for number in range(9999):
        make('name' * 10 + str(number))
def small(name):
    with open(name, 'w') as file:
        file.write('x' * 400)
for fill in fill_a_file, lambda: fill_with(os.mkdir), lambda: fill_with(small):
    try:
        fill()
    except OSError as error:
        print(error.errno)
    for name in os.listdir():
        if name != 'keep':
            os.remove(name)
    print(snapshot() == before, os.statvfs('/')[3] >= 6)";
    assert_eq!(Board::blank(16).run(&[SNAPSHOT, script].concat()), "28\nTrue True\n".repeat(3));
}

#[test]
fn only_blank_flash_is_formatted() {
    let mut used = Board::blank(8);
    used.run("open('a', 'w').write('precious')");
    let mut damaged = used.flash.clone();
    (damaged[30], damaged[BLOCK + 30]) = (0x55, 0x55);
    let mut stray = vec![0xff; 8 * BLOCK];
    stray[8 * BLOCK - 1] = 0;
    for flash in [damaged, stray, vec![0; 8 * BLOCK]] {
        let mut board = Board::with_flash(flash.clone());
        let printed = board.converse("import os\ros.listdir()\ropen('a', 'w')\r");
        assert!(printed.contains("mkfs") && printed.contains("\n[]\n") && printed.contains("Errno 19"), "{printed}");
        assert!(board.flash == flash);
        board.converse("import vfs, _littlefs; vfs.VfsLfs2.mkfs(_littlefs.Flash())\r");
        assert_eq!(board.run("import os; print(os.listdir())"), "[]\n");
    }
}

#[test]
fn forgotten_files_are_committed() {
    const WRITE: &str = "file = open('a', 'w'); file.write('kept')";
    let endings = [
        format!("\x01{WRITE}; del file; import gc; gc.collect(); print('now')\x04"),
        format!("\x01{WRITE}\x04print('now')\x04"),
        "\x01file = open('a', 'w')\x04file.write('kept')\x04\x04print('now')\x04".to_owned(),
        format!("open('main.py', 'w').write({WRITE:?})\r\x04\x01print('now')\x04"),
    ];
    for keys in endings {
        let mut board = Board::blank(8);
        board.cuts = Some(Vec::new());
        assert!(board.converse(&keys).contains("now\n"));
        let (flash, _) = board.cuts.unwrap().into_iter().rfind(|(_, printed)| !printed.contains("now\n")).unwrap();
        let kept = Board::with_flash(flash).converse("open('a').read()\r");
        assert!(kept.contains("'kept'"), "{keys:?}: {kept}");
    }
}

#[test]
fn start_up_runs_boot_and_main_and_finds_lib() {
    let mut board = Board::blank(16);
    board.run(
        r"
import os
os.mkdir('lib')
open('lib/long.py', 'w', newline='\r\n').write('\ufefftotal = 0\n' + 'total += 1\n' * 1000)
open('boot.py', 'w').write('import long')
open('main.py', 'w').write('print(long.total, __name__)')
assert os.stat('main.py')[8] == 1_700_000_000",
    );
    assert!(board.converse("").starts_with("1000 __main__\nAnthill"));
    assert_eq!(board.converse("\x01\x04").matches("1000").count(), 1);
}

#[test]
fn damaged_flash_gives_errors_and_no_crash() {
    let mut board = Board::blank(16);
    board.run("import os\nos.mkdir('d')\nfor n in range(9): open('d/' * (n % 2) + str(n), 'w').write('x' * n**4)");
    let used = Vec::from_iter((0..board.flash.len()).filter(|&at| board.flash[at] != 0xff && board.flash[at] != b'x'));
    let seeds = std::env::var("SEEDS").map_or(3, |count| count.parse().unwrap());
    let mut state = 1u64;
    for _ in 0..50 * seeds {
        let mut damaged = Board::with_flash(board.flash.clone());
        damaged.is_damaged = true;
        for _ in 0..3 {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            damaged.flash[used[(state >> 33) as usize % used.len()]] ^= 1 << (state >> 61);
        }
        let steps = "snapshot()\x04open('8', 'a').write('y' * 5000)\x04os.statvfs('/')\x04os.remove('d/1')\x04";
        assert!(damaged.converse(&format!("\x01{SNAPSHOT}\x04{steps}print(6 * 7)\x04")).contains("OK42"));
    }
}
