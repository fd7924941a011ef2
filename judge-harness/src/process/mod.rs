//! Runs programs under limits, and measures them.
//!
//! The main `judge` process describes a run as a [`Job`], and gives it to the [`Runner`]. The
//! runner sends the job to a *supervisor*, which starts the program, enforces the limits, and
//! replies with a [`Run`]. A supervisor is a separate process on Unix, and a thread on Windows.
//!
//! | side | files |
//! |---|---|
//! | `judge` | `runner` |
//! | both sides | `messages`, and the data in `job`, `results` and `transcript` |
//! | the supervisor, for any program | `supervisor`, `monitored`, `command`, `stderr` |
//! | the supervisor, for an interaction | `interaction`, `referee`, `relay` |

mod command;
mod interaction;
mod job;
mod messages;
mod monitored;
mod referee;
mod relay;
mod results;
mod runner;
mod stderr;
pub mod supervisor;
mod transcript;

pub use crate::os::{Ending, Limits, Usage};
pub use job::{InteractionJob, Job, OUTPUT_LIMIT, OsText, Stream, inherited_variable};
pub use results::{End, Interaction, Run};
pub use runner::{OnLine, Runner};
pub use transcript::{Speaker, Transcript};
