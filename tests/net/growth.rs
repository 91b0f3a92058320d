//! What more objects and more clients cost.

use std::cell::Cell;

use repaint::game::prelude::*;
use repaint::net::{NetError, Settings};

use crate::relay::Weather;
use crate::table::Table;
use crate::yard;

thread_local! {
    /// How often this thread has stored or hashed a [`Counted`].
    pub static WRITTEN: Cell<u64> = const { Cell::new(0) };
}

#[derive(Clone, Deserialize)]
struct Counted;

impl Serialize for Counted {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WRITTEN.set(WRITTEN.get() + 1);
        serializer.serialize_unit()
    }
}

impl Behaviour for Counted {
    const NAME: &str = "counted";
}

/// The yard, with objects at random places, of which ten move.
pub fn crowded(objects: u32) -> Game {
    yard::game().behaviour::<Counted>().setup(move |sim| {
        for index in 0..objects {
            let place = [(); 2].map(|()| sim.random().range(0.0..999.0));
            sim.spawn(
                Object::new()
                    .at(place)
                    .velocity([0, i32::from(index < 10)])
                    .with(Counted),
            );
        }
    })
}

#[test]
fn joining_ten_times_the_objects_costs_ten_times_at_most() {
    let [small, large] = [1000, 10_000].map(|objects| {
        WRITTEN.set(0);
        let mut table = Table::new(&crowded(objects));
        table.join(Weather::CLEAR);
        let bytes = table.seats[0].client.stats().traffic.received;
        let cost = [bytes, table.sim.tick(), WRITTEN.get()];
        table.close([0]);
        cost
    });
    println!("bytes, ticks and writes: {small:?} and {large:?}");
    assert!(
        small
            .iter()
            .zip(large)
            .all(|(small, large)| large <= small * 11)
    );
    assert!(large[0] < 10_000 * 12);
}

#[test]
fn ten_times_the_clients_share_the_work_and_each_gets_ten_times_the_bytes_at_most() {
    let [few, many] = [3, 30].map(|clients| {
        let mut settings = Settings::default();
        settings.bytes_per_second = u32::MAX;
        let mut table = Table::with(&crowded(10), settings);
        (0..clients).for_each(|_| _ = table.join_piloted(Weather::CLEAR));
        let received = |table: &Table| table.seats[0].client.stats().traffic.received;
        let before = received(&table);
        WRITTEN.set(0);
        table.run(60);
        [received(&table) - before, WRITTEN.get()]
    });
    println!("bytes and writes in a second: {few:?} and {many:?}");
    assert!(many[0] <= few[0] * 10 && many[1] == few[1]);
}

#[test]
fn an_object_that_takes_a_free_slot_costs_only_what_sets_it_apart() {
    let mut table = Table::new(&yard::with_coins(0));
    table.join(Weather::CLEAR);
    let cost = |table: &mut Table, spawns: bool| {
        let before = table.seats[0].client.stats().traffic.received;
        for _ in 0..20 {
            let spawned = spawns.then(|| table.sim.spawn(Object::new()));
            table.run(6);
            spawned.inspect(|id| table.sim.destroy(*id));
            table.run(6);
        }
        (table.seats[0].client.stats().traffic.received - before) / 20
    };
    let [idle, busy] = [false, true].map(|spawns| cost(&mut table, spawns));
    assert!(busy < idle + 80, "{idle} and {busy} bytes");
}

/// It is a byte for each item as it is sent, and 2 KB for each while it is read.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Vec<Option<[[u64; 32]; 8]>>")]
struct Bloat(Vec<()>);

impl From<Vec<Option<[[u64; 32]; 8]>>> for Bloat {
    fn from(items: Vec<Option<[[u64; 32]; 8]>>) -> Self {
        Self(vec![(); items.len()])
    }
}

impl Behaviour for Bloat {
    const NAME: &str = "bloat";
}

#[test]
fn updates_together_are_held_to_the_limit_on_memory() {
    let mut table = Table::new(&yard::game().behaviour::<Bloat>());
    table.join(Weather::CLEAR);
    // Each takes a little under a tenth of the limit.
    let add = |table: &mut Table| {
        let id = table.sim.spawn(Object::new().with(Bloat(vec![(); 25_000])));
        table.run(9);
        id
    };
    let ids = [(); 10].map(|()| add(&mut table));
    table.sim.destroy(ids[0]);
    table.run(9);
    add(&mut table);
    assert!(table.seats[0].error.is_none());
    add(&mut table);
    let error = &table.seats[0].error;
    assert!(
        matches!(error, Some(NetError::Game(GameError::Limit(_)))),
        "{error:?}"
    );
}
