//! Making objects.

use glam::Vec2;

use super::{
    Body, Border, Footing, Label, Links, Look, Motion, Object, Response, Shape, Sprite, Steering,
};
use crate::color::Color;
use crate::game::behaviour::Attached;
use crate::game::{Behaviour, Ground, Name, PlayerId};
use crate::geometry::Pair;

impl Default for Object {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            rotation: 0.0,
            innate_rotation: Some(0.0),
            scale: Vec2::ONE,
            anchor: Vec2::splat(0.5),
            z: 0,
            visible: true,
            opacity: 1.0,
            parallax: Vec2::ONE,
            viewer: None,
            clickable: false,
            paused: false,
            name: Name::default(),
            tags: Vec::new(),
            look: Look::None,
            body: None,
            motion: Motion::default(),
            timeline: None,
            behaviours: Vec::new(),
            links: Links::default(),
        }
    }
}

/// Each kind starts at the origin, with no body.
impl Object {
    /// An object that shows nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// An object that shows `look`.
    pub fn showing(look: Look) -> Self {
        Self {
            look,
            ..Self::new()
        }
    }

    /// A filled rectangle.
    pub fn block(size: impl Pair, color: Color) -> Self {
        Self::outline(size, color, 0.0)
    }

    /// The outline of a rectangle, this wide.
    pub fn outline(size: impl Pair, color: Color, outline: f32) -> Self {
        Self::showing(Look::Block {
            size: size.to_vec2(),
            color,
            outline,
        })
    }

    /// A filled circle.
    pub fn circle(radius: f32, color: Color) -> Self {
        Self::showing(Look::Circle { radius, color })
    }

    /// The [`Picture`](crate::Picture) of this name.
    pub fn sprite(picture: impl Into<Name>) -> Self {
        Self::showing(Look::Sprite(Sprite::new(picture)))
    }

    /// The [`Animation`](crate::Animation) of this name, in a loop.
    pub fn animated(animation: &str) -> Self {
        let mut object = Self::new();
        object.animate(animation);
        object
    }

    /// A piece of text.
    pub fn text(label: impl Into<Label>) -> Self {
        Self::showing(Look::Text(label.into()))
    }

    /// A clickable plate with text on it.
    pub fn button(label: impl Into<Label>, size: impl Pair) -> Self {
        let (label, size, color) = (label.into(), size.to_vec2(), Color::hex(0x30405a));
        Self::showing(Look::Button { label, size, color }).clickable()
    }

    /// The [`Scenery`](crate::game::Scenery) of this name.
    pub fn scenery(name: impl Into<Name>) -> Self {
        Self::showing(Look::Scenery(name.into()))
    }
}

macro_rules! builders {
    ($($(#[$doc:meta])* $name:ident($object:ident $(, $argument:ident: $kind:ty)*) => $change:expr;)*) => {
        impl Object {$(
            $(#[$doc])*
            #[must_use]
            pub fn $name(mut self $(, $argument: $kind)*) -> Self {
                let $object = &mut self;
                $change;
                self
            }
        )*}
    };
}

builders! {
    /// Sets its position.
    at(it, position: impl Pair) => it.position = position.to_vec2();
    /// Sets its velocity.
    velocity(it, velocity: impl Pair) => it.velocity = velocity.to_vec2();
    /// Sets the way that it faces.
    rotation(it, degrees: f32) => it.rotation = degrees;
    /// Sets the way that its art faces, or with `None` that the art does not turn.
    innate_rotation(it, degrees: impl Into<Option<f32>>) => it.innate_rotation = degrees.into();
    /// Scales it.
    scale(it, factor: f32) => it.scale = Vec2::splat(factor);
    /// Sets the point of its look that is at its position: `[0, 0]` is the top left corner.
    anchor(it, share: impl Pair) => it.anchor = share.to_vec2();
    /// Sets its layer.
    z(it, z: i32) => it.z = z;
    /// Sets whether it is drawn.
    visible(it, visible: bool) => it.visible = visible;
    /// Sets its opacity.
    opacity(it, opacity: f32) => it.opacity = opacity;
    /// Sets how much it moves on the screen with the camera.
    parallax(it, factors: impl Pair) => it.parallax = factors.to_vec2();
    /// Shows it to one player only.
    seen_by(it, player: PlayerId) => it.viewer = Some(player);
    /// Has it raise [`Clicked`](crate::game::Clicked).
    clickable(it) => it.clickable = true;
    /// Sets its name.
    named(it, name: impl Into<Name>) => it.name = name.into();
    /// Adds a tag.
    tag(it, tag: impl Into<Name>) => it.tags.push(tag.into());
    /// Sets its colour, or a sprite's tint.
    color(it, color: Color) => it.set_color(color);
    /// Shows only `[x, y, width, height]` of a sprite's picture.
    region(it, region: [i32; 4]) => it.sprite_mut().into_iter().for_each(|sprite| sprite.region = Some(region));
    /// Gives it a body.
    body(it, body: Body) => it.body = Some(body);
    /// Gives it a blocking body that fits its look.
    solid(it) => it.body = Some(Body::blocking(it.fitting()));
    /// Gives it a blocking body that fits its look, and is part of the level.
    wall(it) => it.body = Some(Body::blocking(it.fitting()).fixed());
    /// Gives it a blocking body that fits its look, and bounces.
    bouncing(it) => it.body = Some(Body::blocking(it.fitting()).response(Response::Bounce));
    /// Gives it a body that fits its look, and passes through others with events.
    sensor(it) => it.body = Some(Body::overlapping(it.fitting()));
    /// Sets what its velocity means.
    steering(it, steering: Steering) => it.motion.steering = steering;
    /// Sets its acceleration.
    acceleration(it, acceleration: impl Pair) => it.motion.acceleration = acceleration.to_vec2();
    /// Has it feel its world's gravity.
    falling(it) => it.motion.gravity = 1.0;
    /// Has it slow down: at 1, to about a third in each second.
    drag(it, rate: f32) => it.motion.drag = rate;
    /// Limits its speed.
    top_speed(it, speed: f32) => it.motion.top_speed = Some(speed);
    /// Has it turn, by degrees a second.
    spin(it, degrees: f32) => it.motion.spin = degrees;
    /// Sets what it does at its world's bounds.
    border(it, border: Border) => it.motion.border = border;
    /// Sets the factor of its speed on a kind of ground.
    speed_on(it, ground: Ground, factor: f32) => it.footing_mut().speeds.push((ground, factor));
    /// Keeps one more point, at this offset, off impassable ground.
    probe(it, offset: impl Pair) => it.footing_mut().probes.push(offset.to_vec2());
    /// Keeps the corners of its bounds off impassable ground.
    probing_corners(it) => it.footing_mut().probes_corners = true;
    /// Has terrain do nothing to it.
    flying(it) => it.footing_mut().ignores = true;
    /// Gives it a behaviour, in place of any of the same type.
    with(it, behaviour: impl Behaviour) => it.put(Attached::new(behaviour));
}

impl Object {
    /// Adds a behaviour, and gives the one that it replaces.
    pub(crate) fn put(&mut self, behaviour: Attached) -> Option<Attached> {
        match self
            .behaviours
            .iter_mut()
            .find(|own| own.name == behaviour.name)
        {
            Some(own) => Some(std::mem::replace(own, behaviour)),
            None => {
                self.behaviours.push(behaviour);
                None
            }
        }
    }

    fn fitting(&self) -> Shape {
        match self.look {
            Look::Circle { .. } => Shape::FitCircle,
            _ => Shape::Fit,
        }
    }

    fn footing_mut(&mut self) -> &mut Footing {
        self.motion.footing.get_or_insert_default()
    }
}
