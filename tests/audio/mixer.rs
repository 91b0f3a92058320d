use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use repaint::audio::{
    Change, Group, MAX_VOICES, Mixer, RATE, Sound, Synth, Voice, VoiceSettings, Wave,
};

use crate::strength;

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn sine(pitch: f32, volume: f32) -> Sound {
    Synth::new(Wave::Sine)
        .volume(volume)
        .fade(0.0)
        .tone(pitch, 1.0)
}

fn level(value: f32) -> Sound {
    Sound::from_samples(RATE, 1, vec![value; RATE as usize]).unwrap()
}

fn frames(mixer: &mut Mixer, count: usize) -> Vec<[f32; 2]> {
    let mut frames = vec![[9.0; 2]; count];
    mixer.mix_into(&mut frames);
    frames
}

/// The frame that is heard once a change has settled.
fn settled(mixer: &mut Mixer) -> [f32; 2] {
    frames(mixer, 441)[440]
}

fn changes(mixer: &mut Mixer) -> Receiver<(Voice, Change)> {
    let (sender, receiver) = channel();
    mixer.listen(move |voice, change| sender.send((voice, change)).unwrap());
    receiver
}

#[test]
fn a_lone_sound_comes_out_unchanged() {
    let samples = [1.0, -1.0, 0.25, 0.5, -0.125, 0.0];
    let mut mixer = Mixer::offline();
    let voice = mixer.play(&Sound::from_samples(RATE, 2, samples).unwrap());
    let mix = frames(&mut mixer, Mixer::DELAY + 5);
    assert_eq!(
        mix[Mixer::DELAY..].as_flattened(),
        [&samples[..], &[0.0; 4]].concat()
    );
    assert_eq!(
        (mixer.is_playing(voice), mixer.position(voice)),
        (false, None)
    );
}

#[test]
fn a_loop_has_no_gap_and_ends_when_told() {
    let mut mixer = Mixer::offline();
    let sound = Sound::from_samples(RATE, 1, [0.1, 0.2, 0.3]).unwrap();
    let voice = mixer.play_with(&sound, VoiceSettings::default().looping(true));
    frames(&mut mixer, Mixer::DELAY);
    assert_eq!(
        frames(&mut mixer, 300),
        [[0.1; 2], [0.2; 2], [0.3; 2]].repeat(100)
    );
    mixer.set_looping(voice, false);
    assert_eq!(settled(&mut mixer), [0.0; 2]);

    let empty = Sound::from_samples(RATE, 1, []).unwrap();
    let voice = mixer.play_with(&empty, VoiceSettings::default().looping(true));
    assert_eq!(
        (settled(&mut mixer), mixer.is_playing(voice)),
        ([0.0; 2], false)
    );
}

#[test]
fn rate_and_speed_set_the_pitch_and_the_length() {
    let slow = Sound::from_samples(RATE / 2, 1, sine(400.0, 0.5).samples()).unwrap();
    let mut mixer = Mixer::offline();
    let voice = mixer.play_with(&slow, VoiceSettings::default().speed(4.0));
    assert!(strength(&mixer.mix(millis(490)), 0, 800.0) > 0.48);
    assert!(mixer.is_playing(voice));
    mixer.mix(millis(20));
    assert!(!mixer.is_playing(voice));
}

#[test]
fn volumes_multiply_and_pan_turns_one_side_down() {
    let mut mixer = Mixer::offline();
    let voice = mixer.play_with(
        &level(0.5),
        VoiceSettings::default().group(Group(1)).pan(0.5),
    );
    assert_eq!(settled(&mut mixer), [0.25, 0.5]);
    mixer.set_volume(voice, 0.5);
    mixer.set_group_volume(Group(1), 0.5);
    mixer.set_group_volume(Group(2), 0.0);
    mixer.set_master_volume(0.5);
    mixer.adjust(voice, |now| now.pan(-1.0));
    assert_eq!(settled(&mut mixer), [0.0625, 0.0]);
    mixer.set_volume(voice, f32::NAN);
    assert_eq!(settled(&mut mixer), [0.0; 2]);
}

#[test]
fn a_voice_plays_only_while_it_its_group_and_the_mixer_all_do() {
    let mut mixer = Mixer::offline();
    let inside = mixer.play_with(&level(0.5), VoiceSettings::default().group(Group(7)));
    let outside = mixer.play(&level(0.25));
    assert_eq!(mixer.voices(Group(7)), [inside]);
    assert_eq!(settled(&mut mixer), [0.75; 2]);
    mixer.set_group_paused(Group(7), true);
    assert_eq!(settled(&mut mixer), [0.25; 2]);
    mixer.pause(inside);
    mixer.set_group_paused(Group(7), false);
    assert_eq!(settled(&mut mixer), [0.25; 2]);
    mixer.set_paused(true);
    mixer.resume(inside);
    assert_eq!(settled(&mut mixer), [0.0; 2]);
    assert_eq!(
        [inside, outside].map(|voice| mixer.position(voice)),
        [10, 30].map(millis).map(Some)
    );
    mixer.set_paused(false);
    assert_eq!(settled(&mut mixer), [0.75; 2]);
    mixer.stop_group(Group(7));
    assert_eq!(settled(&mut mixer), [0.25; 2]);
    mixer.stop_all();
    assert_eq!(settled(&mut mixer), [0.0; 2]);
}

#[test]
fn no_control_makes_a_click() {
    let controls: [fn(&mut Mixer, Voice); 5] = [
        Mixer::pause,
        Mixer::resume,
        |mixer, voice| mixer.set_volume(voice, 0.6),
        Mixer::restart,
        Mixer::stop,
    ];
    let mut mixer = Mixer::offline();
    let voice = mixer.play(&sine(100.0, 1.0));
    // Each control falls near the crest of a wave.
    let mut mix = frames(&mut mixer, 551);
    for control in controls {
        control(&mut mixer, voice);
        mix.extend(frames(&mut mixer, if mix.len() < 1800 { 441 } else { 551 }));
    }
    let steps = mix.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs());
    assert!(steps.fold(0.0, f32::max) < 0.06);
}

#[test]
fn past_the_cap_the_oldest_copy_restarts() {
    let (sound, two) = (level(0.125), VoiceSettings::default().max_copies(2));
    let mut mixer = Mixer::offline();
    let voices = [(); 5].map(|()| {
        mixer.mix(millis(10));
        mixer.play_with(&sound.clone(), two)
    });
    let [first, second, ..] = voices;
    assert_eq!(voices, [first, second, first, second, first]);
    assert_eq!(
        [first, second].map(|voice| mixer.position(voice)),
        [0, 10].map(millis).map(Some)
    );
    assert_eq!(settled(&mut mixer), [0.25; 2]);
    assert!(!voices.contains(&mixer.play_with(&sound, two.group(Group(1)))));
    assert!(!voices.contains(&mixer.play_with(&level(0.125), two)));
}

#[test]
fn a_full_mixer_gives_up_its_oldest_effect_and_keeps_the_music() {
    let (sound, many) = (level(0.1), VoiceSettings::default().max_copies(usize::MAX));
    let mut mixer = Mixer::offline();
    let music = mixer.play_with(&sound, many.looping(true));
    let effects: Vec<_> = (0..MAX_VOICES)
        .map(|_| mixer.play_with(&sound, many))
        .collect();
    assert_eq!(mixer.voices(Group(0)), [&[music], &effects[1..]].concat());
}

#[test]
fn a_loud_mix_keeps_its_shape_and_the_volume_comes_back() {
    let mut mixer = Mixer::offline();
    let sound = sine(200.0, 1.0);
    for _ in 0..20 {
        mixer.play_with(&sound, VoiceSettings::default().max_copies(20));
    }
    let mix = mixer.mix(millis(500));
    assert!(strength(&mix, 0, 200.0) > 0.95);
    // Clipping would give the third harmonic a height of 0.4.
    assert!(strength(&mix, 0, 600.0) < 0.01);
    mixer.stop_all();
    mixer.play(&level(0.5));
    mixer.mix(millis(300));
    assert_eq!(settled(&mut mixer), [0.5; 2]);
}

#[test]
fn sudden_peaks_are_scaled_and_not_cut() {
    // Cutting the left side would change its ratio to the right.
    let mut random = fastrand::Rng::with_seed(2);
    let spikes = (0..RATE).map(|_| random.f32().powi(200).max(0.1));
    let samples: Vec<f32> = spikes.flat_map(|left| [left, left / 4.0]).collect();
    let mut mixer = Mixer::offline();
    let sound = Sound::from_samples(RATE, 2, samples).unwrap();
    mixer.play_with(&sound, VoiceSettings::default().volume(4.0));
    for [left, right] in frames(&mut mixer, RATE as usize) {
        assert!(
            left <= 1.0 && (left - 4.0 * right).abs() < 1e-5,
            "{left} {right}"
        );
    }
}

#[test]
fn the_mix_does_not_depend_on_how_time_is_divided() {
    let mix = |pieces: u32| {
        let mut mixer = Mixer::offline();
        let loud = VoiceSettings::default().volume(3.0).speed(1.37);
        let voice = mixer.play_with(&sine(300.0, 1.0), loud.looping(true));
        mixer.play_with(&sine(470.0, 1.0), loud);
        mixer.mix(millis(10));
        mixer.restart(voice);
        let parts: Vec<_> = (0..pieces)
            .map(|_| mixer.mix(millis(1000) / pieces))
            .collect();
        Sound::joined(&parts)
    };
    assert_eq!(mix(1), mix(1000));
}

#[test]
fn listeners_hear_the_same_story_with_and_without_output() {
    use Change::*;
    for offline in [true, false] {
        let mut mixer = if offline {
            Mixer::offline()
        } else {
            Mixer::silent()
        };
        let pass = |mixer: &mut Mixer, time| {
            mixer.update(millis(time));
            if offline {
                mixer.mix(millis(time));
            }
        };
        let all = changes(&mut mixer);
        let voice = mixer.play_with(&level(0.5), VoiceSettings::default().looping(true));
        let (sender, own) = channel();
        mixer.listen_to(voice, move |change| sender.send(change).unwrap());
        pass(&mut mixer, 1100);
        mixer.set_group_paused(Group(0), true);
        mixer.pause(voice);
        pass(&mut mixer, 500);
        assert_eq!(mixer.position(voice), Some(millis(100)));
        mixer.set_group_paused(Group(0), false);
        mixer.restart(voice);
        mixer.set_looping(voice, false);
        let other = mixer.play(&level(0.1));
        mixer.stop(other);
        pass(&mut mixer, 1000);
        mixer.restart(voice);
        // This ends only because the mixer has dropped the listener.
        let own: Vec<_> = own.iter().collect();
        assert_eq!(own, [Looped, Paused, Restarted, Resumed, Finished]);
        let others = all.try_iter().filter(|&(voice, _)| voice == other);
        assert_eq!(Vec::from_iter(others), [(other, Started), (other, Stopped)]);
    }
}
