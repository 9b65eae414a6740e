//! Long work that is done a slice at a time, so that one thread can also listen to a person.
//!
//! The work is written as an `async` function, and awaits [`cut`] wherever it may be put aside.
//! It awaits nothing else. Dropping it cancels it.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

pub struct Sliced<T>(Pin<Box<dyn Future<Output = T>>>);

impl<T> Sliced<T> {
    pub fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Does one slice, and more while it may go on. The result comes once, and ends the work.
    pub fn advance(&mut self, mut may_go_on: impl FnMut() -> bool) -> Option<T> {
        let mut context = Context::from_waker(Waker::noop());
        loop {
            match self.0.as_mut().poll(&mut context) {
                Poll::Ready(result) => return Some(result),
                Poll::Pending if may_go_on() => {}
                Poll::Pending => return None,
            }
        }
    }
}

/// Does all of such work now, for a caller that has nobody to listen to.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    let mut context = Context::from_waker(Waker::noop());
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut context) {
            return result;
        }
    }
}

/// Ends a slice.
pub async fn cut() {
    let mut is_resumed = false;
    let pending_once = |_: &mut Context| match std::mem::replace(&mut is_resumed, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    };
    std::future::poll_fn(pending_once).await;
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn sum_to(last: u32) -> u32 {
        let mut sum = 0;
        for number in 1..=last {
            sum += number;
            cut().await;
        }
        sum
    }

    #[test]
    fn work_goes_on_from_where_it_was_put_aside() {
        let mut work = Sliced::new(sum_to(2));
        let results = [(); 3].map(|()| work.advance(|| false));
        assert_eq!(results, [None, None, Some(3)]);
        assert_eq!(Sliced::new(sum_to(100)).advance(|| true), Some(5050));
    }
}
