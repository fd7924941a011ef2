//! Guesses whether a program is working, because Windows has no cheap way to ask.
//!
//! A program whose CPU time has grown lately is working. A program whose CPU time stands still is
//! either blocked or waiting for a core. The idle time of the machine tells the two apart: if a
//! core was free meanwhile, the program could have used it.
//!
//! For example, take a program that has used no CPU time for 200 ms. If the cores were idle for
//! 150 ms of that time, the program is blocked. If they were never idle, the program still counts
//! as working, until it has stood still for 4 s.

use super::calls::{TICKS_PER_MS, ticks};
use std::ptr::null_mut;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Threading::GetSystemTimes;

/// How long a working program may seem to stand still while a core is free. Windows updates CPU
/// times only about every 16 ms.
const PATIENCE_WITH_FREE_CORE: Duration = Duration::from_millis(100);

/// How long a working program may stand still while no core is free. Even then, Windows gives a
/// core to each waiting thread within about this time.
const PATIENCE_ON_BUSY_MACHINE: Duration = Duration::from_secs(4);

/// A core counts as free once the machine has been idle for more than this many ticks.
const FREE_CORE_IDLE_TICKS: u64 = PATIENCE_WITH_FREE_CORE.as_millis() as u64 * TICKS_PER_MS / 2;

/// Remembers when a program's CPU time was last seen to grow.
pub struct Progress {
    cpu_ticks: u64,
    last_growth: Instant,
    /// The machine's total idle time at `last_growth`.
    idle_ticks_at_growth: u64,
    /// The machine's total idle time at the latest update.
    idle_ticks: u64,
}

impl Progress {
    /// Starts to follow a program that has just been started.
    pub fn start() -> Progress {
        let idle_ticks = machine_idle_ticks();
        Progress {
            cpu_ticks: 0,
            last_growth: Instant::now(),
            idle_ticks_at_growth: idle_ticks,
            idle_ticks,
        }
    }

    /// Takes note of the CPU time that the program has used so far.
    pub fn update(&mut self, cpu_ticks: u64) {
        self.idle_ticks = machine_idle_ticks();

        if cpu_ticks > self.cpu_ticks {
            self.cpu_ticks = cpu_ticks;
            self.last_growth = Instant::now();
            self.idle_ticks_at_growth = self.idle_ticks;
        }
    }

    /// Whether the program seems to be running, or to be waiting for a core.
    pub fn is_working(&self) -> bool {
        let idle_since_growth = self.idle_ticks.saturating_sub(self.idle_ticks_at_growth);
        let patience = if idle_since_growth > FREE_CORE_IDLE_TICKS {
            PATIENCE_WITH_FREE_CORE
        } else {
            PATIENCE_ON_BUSY_MACHINE
        };
        self.last_growth.elapsed() < patience
    }
}

/// The time for which the machine's cores have been idle since it started, summed over all cores.
fn machine_idle_ticks() -> u64 {
    let mut idle = FILETIME::default();
    // SAFETY: `idle` outlives the call. The other two pointers are optional, so they may be null.
    unsafe { GetSystemTimes(&mut idle, null_mut(), null_mut()) };
    ticks(idle)
}
