//! Spreads independent jobs over the processor's cores.

use std::iter;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};

/// Below this, starting a thread costs more than it saves.
const MIN_ITEMS_PER_THREAD: usize = 128;
const MAX_THREADS: usize = 4;
/// The same as a main thread's, since the jobs parse nested input.
const STACK_BYTES: usize = 8 * 1024 * 1024;

/// Like `items.iter().map(work).collect()`.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let work = |chunk: &[T]| chunk.iter().map(&work).collect::<Vec<_>>();
    let wanted = (items.len() / MIN_ITEMS_PER_THREAD).min(MAX_THREADS);
    if wanted < 2 {
        return work(items);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(wanted);
    // Taken piece by piece, so that a busy core does not hold the others up.
    let pieces = Mutex::new(items.chunks(MIN_ITEMS_PER_THREAD / 2).enumerate());
    let next = || pieces.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || iter::from_fn(next).map(|(position, piece)| (position, work(piece))).collect::<Vec<_>>();
    let mut done = thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| start(scope, &drain)).collect();
        let mut done = drain();
        done.extend(others.into_iter().flat_map(|finish| finish()));
        done
    });
    done.sort_unstable_by_key(|(position, _)| *position);
    let mut results = Vec::with_capacity(items.len());
    results.extend(done.into_iter().flat_map(|(_, piece)| piece));
    results
}

/// Like `(one(), other())`, side by side.
pub(crate) fn both<A, B: Send>(one: impl FnOnce() -> A, other: impl Fn() -> B + Sync) -> (A, B) {
    thread::scope(|scope| {
        let finish = start(scope, &other);
        (one(), finish())
    })
}

/// Returns the call that gives the result. If no thread can be had, that call does the work.
fn start<'scope, R: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl Fn() -> R + Copy + Send + 'scope,
) -> impl FnOnce() -> R {
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
    move || match thread {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_the_items() {
        for count in [0, 1, 255, 256, 5001] {
            let items: Vec<_> = (0..count).collect();
            assert_eq!(super::map(&items, |item| *item), items);
        }
    }
}
