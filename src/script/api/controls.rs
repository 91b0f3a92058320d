//! Players and their input.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::Member::{self, Function, Property};
use crate::game::{Binding, Control, Controls, Game, Name, PlayerId};
use crate::input::{Button, Key};
use crate::script::draft::Call;
use crate::script::value::{Answer, Value};

pub const MEMBERS: &[Member] = &[
    Function("input.held", |cx, [name, player, ..]| {
        Ok(input(cx, player)?.held(binding(cx, name)?).into())
    }),
    Function("input.pressed", |cx, [name, player, ..]| {
        Ok(input(cx, player)?.pressed(binding(cx, name)?).into())
    }),
    Function("input.released", |cx, [name, player, ..]| {
        Ok(input(cx, player)?.released(binding(cx, name)?).into())
    }),
    Function("input.axis", |cx, [less, more, player, _]| {
        Ok(input(cx, player)?
            .axis(binding(cx, less)?, binding(cx, more)?)
            .into())
    }),
    Function("input.direction", |cx, [player, ..]| {
        Ok(input(cx, player)?.direction().into())
    }),
    Function("input.pointer", |cx, [player, ..]| {
        Ok(input(cx, player)?.pointer().into())
    }),
    Function("input.typed", |cx, [player, ..]| {
        Ok(input(cx, player)?.typed().into())
    }),
    Property(
        "game.players",
        |cx, _| Ok(cx.sim.players().map(|id| id.0).collect()),
        None,
    ),
    Function("game.avatar", |cx, [player, ..]| {
        let avatar = cx
            .sim
            .player(player_of(cx, player)?)
            .and_then(|own| own.avatar);
        Ok(avatar.filter(|id| cx.is_alive(*id)).into())
    }),
    Function("game.setAvatar", |cx, [object, player, ..]| {
        let (avatar, player) = (object.optional(Value::object)?, player_of(cx, player)?);
        if cx.sim.player(player).is_none() {
            return Err(format!("player {} has not joined", player.0));
        }
        cx.later(move |sim| {
            sim.player_mut(player)
                .into_iter()
                .for_each(|own| own.avatar = avatar)
        })
    }),
];

/// What a name means, and what to hold for it: an action, or else a key or a button.
pub fn controls_named<'a>(game: &Game, name: &'a str) -> Answer<(Binding<'a>, Control)> {
    if let Some(control) = game.input([name]).held.first() {
        return Ok((Binding::Action(name), *control));
    }
    let lower = name.to_lowercase();
    let function = lower
        .strip_prefix('f')
        .and_then(|number| number.parse().ok());
    let word = StrDeserializer::<Error>::new(&lower);
    let control = (lower.parse().ok().map(Key::Char))
        .or(function.map(Key::F))
        .or_else(|| Key::deserialize(word).ok())
        .map(Control::Key)
        .or_else(|| Button::deserialize(word).ok().map(Control::Button))
        .ok_or_else(|| format!("no action, key or button is named {name:?}"))?;
    Ok((Binding::Control(control), control))
}

pub fn control_name(control: Control) -> Option<Name> {
    let name = match control {
        Control::Key(Key::Char(character)) => return Some(character.to_string().into()),
        Control::Key(Key::F(number)) => return Some(format!("f{number}").into()),
        Control::Key(key) => Value::of(&key),
        Control::Button(button) => Value::of(&button),
    };
    name.ok()?.text().ok().cloned()
}

/// The one spelling of a name that `onKey` goes by.
pub fn usual_name(cx: &mut Call<'_>, [name, ..]: &super::Arguments) -> Answer {
    Ok(match binding(cx, name)? {
        Binding::Action(action) => action.into(),
        Binding::Control(control) => control_name(control).into(),
    })
}

fn binding<'a>(cx: &Call<'_>, name: &'a Value) -> Answer<Binding<'a>> {
    Ok(controls_named(cx.sim.game(), name.text()?)?.0)
}

fn input<'a>(cx: &Call<'a>, player: &Value) -> Answer<Controls<'a>> {
    Ok(cx.sim.input_of(player_of(cx, player)?))
}

fn player_of(cx: &Call<'_>, player: &Value) -> Answer<PlayerId> {
    let named = player.optional(Value::typed)?.or(cx.player);
    Ok(named
        .or_else(|| cx.sim.players().next())
        .unwrap_or_default())
}
