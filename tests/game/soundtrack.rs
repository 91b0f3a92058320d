use std::time::Duration;

use repaint::audio::{self, Mixer, RATE, Sound};
use repaint::game::prelude::*;

/// A simulation whose sounds are steady levels, so that the mix tells which are playing.
struct Ear {
    sim: Simulation,
    soundtrack: Soundtrack,
}

impl Ear {
    fn new() -> Self {
        let level = |level| Sound::from_samples(RATE, 1, vec![level; RATE as usize / 10]).unwrap();
        let game = Game::new("ear", [8, 8])
            .asset("half", level(0.5))
            .asset("quarter", level(0.25))
            .asset("eighth", level(0.125));
        game.assets()
            .embed("sixteenth.wav", level(0.0625).to_wav().leak());
        Self {
            sim: game.start(0).unwrap(),
            soundtrack: Soundtrack::new(Mixer::offline()),
        }
    }

    /// Runs a tick with a change at its end, and gives the level that is heard.
    fn after(&mut self, change: impl FnOnce(&mut Simulation)) -> f32 {
        self.sim.step(&Inputs::default()).unwrap();
        change(&mut self.sim);
        self.soundtrack.follow(&self.sim, self.sim.cues()).unwrap();
        self.level()
    }

    fn level(&mut self) -> f32 {
        let mix = self.soundtrack.mixer().mix(Duration::from_millis(10));
        *mix.samples().last().unwrap()
    }

    fn wait(&mut self, ticks: u32) -> f32 {
        (0..ticks).fold(0.0, |_, _| self.after(|_| ()))
    }
}

#[test]
fn a_sound_pauses_with_its_world_and_with_the_game_but_not_on_the_overlay() {
    let mut ear = Ear::new();
    let cave = ear.sim.add_world(World::new("cave", [8, 8]));
    assert_eq!(ear.after(|sim| sim.play("half")), 0.5);
    assert_eq!(ear.after(|sim| sim.enter_world(cave)), 0.0);
    assert_eq!(ear.wait(20), 0.0);
    assert_eq!(ear.after(|sim| sim.enter_world(WorldId::MAIN)), 0.5);
    let blip =
        |sim: &mut Simulation| sim.cue(WorldId::OVERLAY, "sixteenth.wav", CueAction::Play(2.0));
    assert_eq!(ear.after(blip), 0.625);
    assert_eq!(ear.after(|sim| sim.set_paused(true)), 0.125);
    assert_eq!(ear.wait(20), 0.0);
    assert_eq!(
        ear.soundtrack
            .mixer()
            .voices(Soundtrack::group(WorldId::MAIN))
            .len(),
        1
    );
    assert_eq!(ear.after(|sim| sim.set_paused(false)), 0.5);
    assert_eq!(ear.wait(8), 0.0);
}

#[test]
fn cues_control_the_copies_of_one_sound() {
    let mut ear = Ear::new();
    ear.after(|sim| sim.cue(WorldId::MAIN, "eighth", CueAction::Loop(1.0)));
    let script = [
        (CueAction::Loop(1.0), 0.375),
        (CueAction::Play(1.0), 0.625),
        (CueAction::Volume(0.5), 0.375),
        (CueAction::Pause, 0.125),
        (CueAction::Resume, 0.375),
        (CueAction::Pause, 0.125),
        (CueAction::Restart, 0.375),
        (CueAction::Stop, 0.125),
    ];
    for (action, level) in script {
        assert_eq!(
            ear.after(|sim| sim.cue(WorldId::MAIN, "quarter", action)),
            level,
            "{action:?}"
        );
    }
    assert_eq!(ear.wait(20), 0.125);
}

#[test]
fn music_follows_the_active_world_and_goes_on_where_it_was() {
    let mut ear = Ear::new();
    let cave = ear
        .sim
        .add_world(World::new("cave", [8, 8]).keeps_running());
    ear.sim.world_mut(cave).music = Some("quarter".into());
    ear.sim.world_mut(WorldId::MAIN).music = Some("half".into());
    assert_eq!(ear.wait(25), 0.5);
    let theme = ear.soundtrack.mixer().voices(Soundtrack::MUSIC)[0];
    assert_eq!(ear.after(|sim| sim.enter_world(cave)), 0.25);
    assert_eq!(ear.after(|sim| sim.set_paused(true)), 0.0);
    assert_eq!(ear.after(|sim| sim.set_paused(false)), 0.25);
    assert_eq!(ear.after(|sim| sim.enter_world(WorldId::MAIN)), 0.5);
    assert_eq!(
        ear.soundtrack.mixer().position(theme),
        Some(Duration::from_millis(60))
    );
    assert_eq!(
        ear.after(|sim| sim.world_mut(WorldId::MAIN).music = None),
        0.0
    );
    assert_eq!(ear.soundtrack.mixer().position(theme), None);
}

#[test]
fn a_restart_ends_the_game_s_sounds_and_leaves_the_host_s() {
    let mut ear = Ear::new();
    let own = ear.sim.assets().get("eighth").unwrap();
    ear.soundtrack
        .mixer()
        .play_with(&own, audio::VoiceSettings::default().looping(true));
    assert_eq!(
        ear.after(|sim| sim.cue(WorldId::MAIN, "half", CueAction::Loop(1.0))),
        0.625
    );
    assert_eq!(ear.after(Simulation::restart), 0.125);
}

#[test]
fn a_bad_sound_is_named_and_the_others_play() {
    let mut ear = Ear::new();
    ear.sim.assets().embed("torn.wav", b"RIFF\x20\0\0\0WAVE");
    for name in ["torn.wav", "missing.ogg"] {
        let mut sim = ear.sim.clone();
        sim.play(name);
        sim.play("eighth");
        assert_eq!(
            ear.soundtrack.follow(&sim, sim.cues()).unwrap_err().name,
            name
        );
    }
    assert_eq!(ear.level(), 0.25);
    ear.sim.world_mut(WorldId::MAIN).music = Some("theme.ogg".into());
    assert_eq!(
        ear.soundtrack.follow(&ear.sim, &[]).unwrap_err().name,
        "theme.ogg"
    );
    assert_eq!(ear.soundtrack.follow(&ear.sim, &[]), Ok(()));
}

#[test]
fn a_placed_sound_comes_from_its_side_and_fades_beyond_the_view() {
    for (x, sides) in [
        (0.0, [0.5, 0.5]),
        (-4.0, [0.5, 0.25]),
        (6.0, [0.125, 0.25]),
        (8.0, [0.0, 0.0]),
        (f32::NAN, [0.0, 0.0]),
    ] {
        let mut ear = Ear::new();
        let view = ear.sim.lens(PlayerId::FIRST).field_of_view();
        ear.after(|sim| sim.play_at("half", view.centre() + Vec2::new(x, 0.0)));
        let mix = ear.soundtrack.mixer().mix(Duration::from_millis(10));
        assert_eq!(mix.samples().last_chunk(), Some(&sides), "{x}");
    }
}
