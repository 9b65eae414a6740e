//! Marks many answers on all cores, with a progress bar.

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::messages::{MessageFormat, Messages};
use crate::base::diagnostic::SourceResult;
use crate::base::limits;

/// Each thread may hold a program's whole memory.
const MOST_THREADS: usize = 8;
/// With less, each deep pass over a tree would take a new stack. Only the part in use is memory.
const STACK_BYTES: usize = 32 * limits::MEGABYTE;

pub fn mark_all<Job: Sync, Result: Send>(
    jobs: &[Job],
    messages: Messages,
    mark: impl Fn(&Job) -> SourceResult<Result> + Sync,
) -> SourceResult<Vec<Result>> {
    let progress = if !messages.quiet && messages.format == MessageFormat::Human {
        ProgressBar::new(jobs.len() as u64)
    } else {
        ProgressBar::hidden()
    };
    let style = ProgressStyle::with_template("Проверено {pos} из {len} {wide_bar}");
    progress.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mark = |job| mark(job).inspect(|_| progress.inc(1));

    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(MOST_THREADS))
        .stack_size(STACK_BYTES);
    let results: Vec<_> = match pool.build() {
        Ok(pool) => pool.install(|| jobs.par_iter().with_max_len(1).map(mark).collect()),
        Err(_) => jobs.iter().map(mark).collect(),
    };
    progress.finish_and_clear();
    results.into_iter().collect()
}
