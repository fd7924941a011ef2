//! The rules of a running interaction: who ended first, who is idle, and when it is a deadlock.
//!
//! # Who ended first
//!
//! When one program fails, the other often fails too, and the verdict must name the cause. The
//! order of the two exits is a race, so the referee asks another question: did the interactor need
//! the end of its input to finish? The referee holds that input open, even after the solution has
//! gone. It closes the input only when the solution has exited normally, or when the interactor has
//! clearly read everything and is waiting for more.
//!
//! For example, a solution prints a wrong guess and then crashes. The interactor reads the guess,
//! rejects it and exits, while its input is still open. That is [`End::InteractorFirst`], whichever
//! program was quicker. Another solution crashes before it prints anything. The interactor waits,
//! and after 100 ms the referee closes its input. That is [`End::SolutionFirst`], so the crash is
//! blamed, and not the missing guess.
//!
//! # Who is idle
//!
//! Waiting for the other program is normal, and does not count against an idle limit. A program is
//! idle if it sleeps, or if it still waits after the other program has ended. The interactor is not
//! idle while it waits on an input that the referee holds open.
//!
//! # Deadlock
//!
//! If both programs are blocked on their pipes and no byte moves, they are waiting for each other.
//! The usual cause is a missing flush. Some systems do not tell what a program waits for, and there
//! the referee is much more patient before it declares a deadlock.

use super::job::InteractionJob;
use super::monitored::{self, Monitored, Observation};
use super::relay::{PerSpeaker, Relay};
use super::results::End;
use crate::os::{Activity, Ending, Events};
use std::io::{self, PipeWriter};
use std::mem;
use std::time::Duration;

/// If both programs are blocked on their pipes for longer than this, neither will ever continue.
const DEADLOCK_TIME: Duration = Duration::from_millis(400);

/// An interactor that has waited this long for a silent solution has read all that it wrote.
const READ_EVERYTHING_TIME: Duration = Duration::from_millis(100);

/// The two programs of an interaction.
pub struct Programs {
    pub solution: Monitored,
    pub interactor: Monitored,
    /// A spare writing end of the interactor's stdin. The interactor cannot see the end of its
    /// input until this writer is dropped.
    pub interactor_input: Option<PipeWriter>,
}

/// Applies the rules to the two programs of one interaction.
pub struct Referee<'a> {
    job: &'a InteractionJob,
    relay: &'a Relay,
    programs: &'a mut Programs,
    /// What ended the interaction, once that is known.
    end: Option<End>,
    /// The latest observation of the interactor.
    interactor_observation: Observation,
    /// How many bytes each program had written at the previous step.
    bytes_written: PerSpeaker<u64>,
    /// How long both programs have been blocked on their pipes without a break.
    both_on_pipes_time: Duration,
    /// How long both programs have waited in all, while the system did not tell for what.
    both_unclear_time: Duration,
    /// How long the interactor has waited, since it last worked, for a solution that will write
    /// nothing more.
    waiting_in_vain_time: Duration,
}

/// What an observation of the solution means, given what the interactor is doing.
enum SolutionState {
    /// The solution is working, or has a good reason to wait.
    Blameless,
    /// The solution waits, but not for the interactor.
    Idle,
    /// Both programs are blocked on their pipes.
    BothOnPipes,
    /// Both programs wait, and for at least one of them the system does not tell why.
    BothUnclear,
}

impl<'a> Referee<'a> {
    pub fn new(job: &'a InteractionJob, relay: &'a Relay, programs: &'a mut Programs) -> Self {
        Referee {
            job,
            relay,
            programs,
            end: None,
            interactor_observation: Observation::default(),
            bytes_written: PerSpeaker::default(),
            both_on_pipes_time: Duration::ZERO,
            both_unclear_time: Duration::ZERO,
            waiting_in_vain_time: Duration::ZERO,
        }
    }

    /// Applies the rules until both programs have ended, and tells what ended the interaction.
    pub fn watch_to_the_end(mut self, events: &Events) -> io::Result<End> {
        while !self.have_both_ended() {
            let both = [&self.programs.solution, &self.programs.interactor];
            monitored::wait_for_any(&both, events)?;

            self.follow_traffic();
            self.poll_interactor()?;
            self.poll_solution()?;
            // The interactor's end is handled first, so it wins if both ended in the same step.
            self.handle_end_of_interactor();
            self.handle_end_of_solution();
        }
        Ok(self.end.unwrap_or(End::SolutionFirst))
    }

    fn have_both_ended(&self) -> bool {
        self.programs.solution.has_ended() && self.programs.interactor.has_ended()
    }

    /// Notices whether bytes are still moving, and stops a solution that has written too many.
    fn follow_traffic(&mut self) {
        let bytes_written = self.relay.bytes_written();
        if bytes_written != self.bytes_written {
            self.bytes_written = bytes_written;
            self.both_on_pipes_time = Duration::ZERO;
        }

        if bytes_written.solution > self.job.solution.limits.output_bytes {
            self.programs.solution.stop(Ending::OutputLimit);
        }
    }

    /// Polls the interactor, and accounts for the time since its previous sample.
    fn poll_interactor(&mut self) -> io::Result<()> {
        let partner = Some(&self.programs.solution);
        let Some(observation) = self.programs.interactor.poll(partner)? else {
            return Ok(());
        };
        self.interactor_observation = observation;

        match observation.activity {
            Activity::Working => self.waiting_in_vain_time = Duration::ZERO,
            Activity::Asleep => self.programs.interactor.count_as_idle(observation.interval),
            Activity::OnPipe | Activity::Unclear => {
                self.count_wait_of_interactor(observation.interval);
            }
        }
        Ok(())
    }

    /// Accounts for a time in which the interactor may have been waiting for the solution. While
    /// the solution can still write, such a wait is normal and is not counted.
    fn count_wait_of_interactor(&mut self, time: Duration) {
        let solution_has_ended = self.programs.solution.has_ended();
        let solution_is_silent = solution_has_ended || self.relay.solution_has_closed_output();
        let input_is_held_open = self.programs.interactor_input.is_some();

        if solution_is_silent && input_is_held_open {
            self.waiting_in_vain_time += time;
        } else if solution_has_ended {
            self.programs.interactor.count_as_idle(time);
        }
    }

    /// Polls the solution, accounts for the time since its previous sample, and ends a deadlock.
    fn poll_solution(&mut self) -> io::Result<()> {
        let partner = Some(&self.programs.interactor);
        let Some(observation) = self.programs.solution.poll(partner)? else {
            return Ok(());
        };

        // The time on the pipes must be unbroken, so every other state leaves it at zero.
        let time_on_pipes_so_far = mem::take(&mut self.both_on_pipes_time);
        match self.solution_state(observation) {
            SolutionState::Blameless => {}
            SolutionState::Idle => self.programs.solution.count_as_idle(observation.interval),
            SolutionState::BothOnPipes => {
                self.both_on_pipes_time = time_on_pipes_so_far + observation.interval;
            }
            SolutionState::BothUnclear => self.both_unclear_time += observation.interval,
        }

        if self.is_deadlocked() {
            self.end_deadlock();
        }
        Ok(())
    }

    fn solution_state(&self, solution: Observation) -> SolutionState {
        if solution.activity == Activity::Working {
            return SolutionState::Blameless;
        }
        if solution.activity == Activity::Asleep || self.programs.interactor.has_ended() {
            return SolutionState::Idle;
        }

        // Waiting for a slow interactor is not the solution's fault.
        let interactor = self.interactor_observation;
        if matches!(interactor.activity, Activity::Working | Activity::Asleep) {
            return SolutionState::Blameless;
        }

        // Both programs wait at this moment, but one of them may have worked between two samples.
        if solution.has_used_cpu || interactor.has_used_cpu {
            return SolutionState::Blameless;
        }

        if solution.activity == Activity::OnPipe && interactor.activity == Activity::OnPipe {
            SolutionState::BothOnPipes
        } else {
            SolutionState::BothUnclear
        }
    }

    fn is_deadlocked(&self) -> bool {
        // In an unclear wait the interactor may only be asleep, so it gets its whole idle limit.
        let longest_unclear_time = Duration::from_millis(self.job.interactor.limits.idle_ms);
        self.both_on_pipes_time > DEADLOCK_TIME || self.both_unclear_time > longest_unclear_time
    }

    /// Kills the solution, and closes the interactor's input. An interactor that was waiting for
    /// the solution then ends. An interactor that hangs for another reason breaks its idle limit.
    fn end_deadlock(&mut self) {
        self.end = Some(End::Deadlock);
        self.programs.solution.stop(Ending::IdleLimit);
        self.close_interactor_input();
    }

    /// Notes that the interactor has ended, if it has. Unless the interactor accepted the solution,
    /// the solution is killed, because nothing that it does now can change the verdict.
    fn handle_end_of_interactor(&mut self) {
        let interactor = &self.programs.interactor;
        if !interactor.has_ended() {
            return;
        }

        self.end.get_or_insert(End::InteractorFirst);
        if !interactor.has_exited_with(self.job.accepting_code) {
            self.programs.solution.stop(Ending::IdleLimit);
        }
    }

    /// Lets the interactor see the end of its input, once that cannot hide who failed first.
    fn handle_end_of_solution(&mut self) {
        let solution_has_succeeded = self.programs.solution.has_exited_with(0);
        let interactor_has_read_everything = self.waiting_in_vain_time >= READ_EVERYTHING_TIME;

        if solution_has_succeeded || interactor_has_read_everything {
            self.end.get_or_insert(End::SolutionFirst);
            self.close_interactor_input();
        }
    }

    fn close_interactor_input(&mut self) {
        self.programs.interactor_input = None;
    }
}
