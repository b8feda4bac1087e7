//! The dataflow: in each round, every worker sends one letter to every worker.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use timely::ExchangeData;
use timely::container::CapacityContainerBuilder;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::generic::Operator;
use timely::dataflow::operators::{Input, Probe};
use timely::dataflow::{InputHandleVec, ProbeHandle};
use timely::worker::Worker;

/// The worker that it is for, the round, and the letter.
type Envelope<T> = (u64, u64, T);

pub struct Post<'a, T: ExchangeData + Clone> {
    worker: &'a mut Worker,
    input: InputHandleVec<u64, Envelope<T>>,
    probe: ProbeHandle<u64>,
    inbox: Rc<RefCell<Vec<Envelope<T>>>>,
}

impl<'a, T: ExchangeData + Clone> Post<'a, T> {
    pub fn new(worker: &'a mut Worker) -> Self {
        let (mut input, probe, inbox) = (InputHandleVec::new(), ProbeHandle::new(), Rc::new(RefCell::new(Vec::new())));
        let delivered = Rc::clone(&inbox);
        worker.dataflow(|scope| {
            let by_addressee = Exchange::new(|envelope: &Envelope<T>| envelope.0);
            let deliveries = scope.input_from(&mut input).unary::<CapacityContainerBuilder<Vec<()>>, _, _, _>(
                by_addressee,
                "Deliver",
                |_, _| move |arrivals, _| arrivals.for_each(|_, envelopes| delivered.borrow_mut().append(envelopes)),
            );
            deliveries.probe_with(&probe);
        });
        Self { worker, input, probe, inbox }
    }

    /// Sends the letters, which are in the order of the workers, and waits for this round's letters to this worker.
    pub fn round(&mut self, letters: impl IntoIterator<Item = T>) -> Vec<T> {
        let round = *self.input.time();
        letters.into_iter().zip(0..).for_each(|(letter, addressee)| self.input.send((addressee, round, letter)));
        self.input.advance_to(round + 1);
        self.worker.step_or_park_while(Some(Duration::from_millis(100)), || self.probe.less_equal(&round));
        // A quicker worker's letter for the next round may be here already.
        self.inbox.borrow_mut().extract_if(.., |envelope| envelope.1 == round).map(|envelope| envelope.2).collect()
    }
}
