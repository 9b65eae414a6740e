//! The thread that runs a session's program, and what the two say to each other.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::journal::SharedJournal;
use super::{Goal, Moment, Reply, Script, driver};

pub enum Order {
    /// The steps before `from` are passed over.
    Go {
        from: u64,
        goal: Goal,
        breakpoints: BTreeSet<usize>,
    },
    Reply(Reply),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum News {
    /// A step shortly before the goal, for stepping further back.
    Passed,
    Progress,
    Stopped,
}

#[derive(Default)]
pub struct Signals {
    pub pause: AtomicBool,
    pub abandon: AtomicBool,
}

/// The session's end of the thread. Dropping it ends the run.
pub struct Worker {
    orders: mpsc::Sender<Order>,
    news: mpsc::Receiver<(Moment, News)>,
    signals: Arc<Signals>,
}

impl Worker {
    /// The steps before `lived` have already taken their time.
    pub fn spawn(script: &Script, journal: &SharedJournal, lived: u64) -> Self {
        let ((orders, own_orders), (own_news, news)) = (mpsc::channel(), mpsc::sync_channel(1));
        let (script, journal, signals) =
            (script.clone(), journal.clone(), Arc::<Signals>::default());
        let link = Link { orders: own_orders, news: own_news, signals: signals.clone() };
        std::thread::spawn(move || driver::run(&script, journal, link, lived));
        Self { orders, news, signals }
    }

    pub fn send(&self, order: Order) {
        self.signals.pause.store(false, Relaxed);
        // A run that has ended needs no orders.
        let _ = self.orders.send(order);
    }

    pub fn receive(&self, patience: Duration) -> Option<(Moment, News)> {
        self.news.recv_timeout(patience).ok()
    }

    pub fn pause(&self) {
        self.signals.pause.store(true, Relaxed);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.signals.abandon.store(true, Relaxed);
        self.pause();
    }
}

/// The run's end of the thread.
pub struct Link {
    pub orders: mpsc::Receiver<Order>,
    pub news: mpsc::SyncSender<(Moment, News)>,
    pub signals: Arc<Signals>,
}
