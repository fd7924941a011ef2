//! Estimates whether a program is running or blocked, because Windows has no fast way to ask that.
//!
//! A program is working if its CPU time has increased recently. Otherwise it is either blocked or
//! waiting for a free CPU core. The idle time of the machine shows which is true: if a core was
//! idle during that time, the program was not waiting for a core.
//!
//! For example, take a program that has used no CPU time for 200 ms. If the cores were idle for 150
//! ms of that time, the program is blocked. If they were never idle, the program still counts as
//! working, until it has used no CPU time for 4 s.

use super::calls::{TICKS_PER_MS, ticks};
use std::ptr::null_mut;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Threading::GetSystemTimes;

/// If a CPU core is free, a program counts as blocked when its CPU time has not increased for this
/// long. The time cannot be very short, because Windows updates CPU times only about every 16 ms.
const PATIENCE_WITH_FREE_CORE: Duration = Duration::from_millis(100);

/// If all CPU cores are busy, a program counts as blocked when its CPU time has not increased for
/// this long. Even on a busy machine, Windows runs every ready thread within about this time.
const PATIENCE_ON_BUSY_MACHINE: Duration = Duration::from_secs(4);

/// A CPU core counts as free if the machine's idle time has grown by more than this.
const FREE_CORE_IDLE_TICKS: u64 = PATIENCE_WITH_FREE_CORE.as_millis() as u64 * TICKS_PER_MS / 2;

pub struct Progress {
    cpu_ticks: u64,
    /// When `cpu_ticks` last increased.
    last_growth: Instant,
    /// The machine's total idle time at `last_growth`.
    idle_ticks_at_growth: u64,
    idle_ticks: u64,
}

impl Progress {
    pub fn start() -> Progress {
        let idle_ticks = machine_idle_ticks();
        Progress {
            cpu_ticks: 0,
            last_growth: Instant::now(),
            idle_ticks_at_growth: idle_ticks,
            idle_ticks,
        }
    }

    pub fn update(&mut self, cpu_ticks: u64) {
        self.idle_ticks = machine_idle_ticks();

        if cpu_ticks > self.cpu_ticks {
            self.cpu_ticks = cpu_ticks;
            self.last_growth = Instant::now();
            self.idle_ticks_at_growth = self.idle_ticks;
        }
    }

    /// Returns whether the program seems to be running, or to be waiting for a free CPU core.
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

/// Returns the total idle time of all CPU cores since the machine started.
fn machine_idle_ticks() -> u64 {
    let mut idle = FILETIME::default();
    // SAFETY: `idle` outlives the call. The other two pointers are optional, so they may be null.
    unsafe { GetSystemTimes(&mut idle, null_mut(), null_mut()) };
    ticks(idle)
}
