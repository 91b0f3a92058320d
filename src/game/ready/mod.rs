//! Behaviours that many games need.

mod life;
mod moves;
mod portal;
mod projectile;

pub use self::life::{Lifetime, Once, Respawn};
pub use self::moves::{Confined, Dash, Pattern};
pub use self::portal::Portal;
pub use self::projectile::Projectile;
use super::{Died, Expired, Game};

pub(super) fn declare(game: Game) -> Game {
    game.behaviour::<Confined>()
        .behaviour::<Dash>()
        .behaviour::<Lifetime>()
        .behaviour::<Once>()
        .behaviour::<Pattern>()
        .behaviour::<Portal>()
        .behaviour::<Projectile>()
        .behaviour::<Respawn>()
        .on(|sim, &Expired(id)| sim.destroy(id))
        .on(|sim, &Died(id)| {
            if sim.behaviour::<Respawn>(id).is_none() {
                sim.destroy(id);
            }
        })
}
