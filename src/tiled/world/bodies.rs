//! Collision shapes for tiles and objects.

use glam::Vec2;
use parry2d::shape::TriMesh;
use rustc_hash::FxHashMap;

use crate::game::{self, Area, Body, direction};
use crate::scene::Tile;
use crate::tiled::cell::place;
use crate::tiled::map::in_pixels;
use crate::tiled::{Layer, Map, Object, Properties, Shape, TileKind};

/// How many straight pieces stand for half of a curve.
const PIECES: u8 = 8;

/// Cutting a polygon into triangles takes time that grows with the square of this.
const MAX_CORNERS: usize = 1024;

pub(super) fn is_solid(properties: &Properties) -> Option<bool> {
    properties.bool("solid")
}

pub(super) fn wall(object: game::Object, shape: game::Shape) -> game::Object {
    object.tag("solid").body(Body::blocking(shape).fixed())
}

/// The walls for the solid tiles of `layer`, whose own `solid` property is `solid`. Whole cells are
/// merged into rectangles.
pub(super) fn tile_walls(map: &Map, layer: &Layer, solid: Option<bool>) -> Vec<game::Object> {
    let Some(tiles) = layer.tiles().filter(|_| solid != Some(false)) else {
        return Vec::new();
    };
    let cell = map.tile_size.as_vec2();
    let blocks = |kind: &TileKind| {
        is_solid(&kind.properties)
            .or(solid)
            .unwrap_or(!kind.collision.is_empty())
    };
    let fills = |kind: &TileKind| match &kind.collision[..] {
        [] => true,
        [only] => {
            let upright = only.shape == Shape::Rectangle && only.rotation == 0.0;
            let corners = [only.position, only.position + only.size];
            let place = Area::from(place(kind, Tile::NONE, map.tile_size));
            upright
                && corners.map(|corner| drawn_at(kind, Tile::NONE, place, corner))
                    == [Vec2::ZERO, cell]
        }
        _ => false,
    };
    let is_whole: Vec<Option<bool>> = (map.tiles.iter())
        .map(|kind| blocks(kind).then(|| fills(kind)))
        .collect();
    let is_whole = |tile: Tile| *is_whole.get(tile.index()? as usize)?;
    let whole = tiles.rectangles(|tile| is_whole(tile) == Some(true));
    let merged = whole.into_iter().map(|cells| {
        let area = Area::from(in_pixels(cells, map.tile_size));
        (area.centre(), game::Shape::Box(area.size()))
    });
    let mut shapes = FxHashMap::default();
    let shaped = tiles.iter().filter_map(|([x, y], tile)| {
        let kind = map.kind(tile).filter(|_| is_whole(tile) == Some(false))?;
        let shape = shapes.entry(tile).or_insert_with(|| {
            let place = Area::from(place(kind, tile, map.tile_size));
            collision_shape(kind, tile, place.translated(-cell / 2.0))
        });
        let centre = (Vec2::new(x as f32, y as f32) + 0.5) * cell;
        Some((centre, shape.clone()))
    });
    let walls = merged.chain(shaped);
    walls
        .map(|(centre, shape)| wall(game::Object::new().at(centre + layer.offset), shape))
        .collect()
}

/// The collision shapes of a tile object of `size` about its middle, if its tile has any.
pub(super) fn own_shape(kind: &TileKind, tile: Tile, size: Vec2) -> Option<game::Shape> {
    (!kind.collision.is_empty())
        .then(|| collision_shape(kind, tile, Area::around(Vec2::ZERO, size)))
}

/// The collision shapes of a tile that is drawn over `place`.
fn collision_shape(kind: &TileKind, tile: Tile, place: Area) -> game::Shape {
    let parts = kind.collision.iter().flat_map(|object| {
        convex_parts(object).into_iter().map(move |corners| {
            let corners = corners.into_iter().map(|corner| object.to_map(corner));
            let placed = corners.map(|corner| drawn_at(kind, tile, place, corner));
            (Vec2::ZERO, game::Shape::polygon(placed))
        })
    });
    game::Shape::Compound(parts.collect())
}

/// Where a point of a tile's picture lies, when the tile is drawn over `place`.
fn drawn_at(kind: &TileKind, tile: Tile, place: Area, point: Vec2) -> Vec2 {
    let share = point / kind.size();
    let share = if tile.is_transposed() {
        Vec2::new(share.y, share.x)
    } else {
        share
    };
    let share = Vec2::select(tile.flips().into(), 1.0 - share, share);
    place.min + share * place.size()
}

/// An object's shape about its middle and before its rotation. A point has none.
pub(super) fn shape_of(object: &Object) -> Option<game::Shape> {
    let size = object.size;
    Some(match object.shape {
        Shape::Point => return None,
        Shape::Rectangle | Shape::Tile(_) | Shape::Text(_) => game::Shape::Box(size),
        Shape::Ellipse | Shape::Capsule if size.x == size.y => game::Shape::Circle(size.x / 2.0),
        _ => {
            let parts = convex_parts(object).into_iter().map(game::Shape::Polygon);
            game::Shape::Compound(parts.map(|part| (-size / 2.0, part)).collect())
        }
    })
}

/// The corners of convex pieces that make up an object, from its position and before its rotation.
fn convex_parts(object: &Object) -> Vec<Vec<Vec2>> {
    let half = object.size / 2.0;
    match &object.shape {
        Shape::Point => Vec::new(),
        Shape::Ellipse => vec![rounded(half, half)],
        Shape::Capsule => vec![rounded(half, Vec2::splat(half.min_element()))],
        Shape::Polyline(points) => points.windows(2).map(<[_]>::to_vec).collect(),
        Shape::Polygon(points) => cut_up(points),
        _ => vec![Area::new(Vec2::ZERO, object.size).corners().into()],
    }
}

/// The outline of a box of twice `half`, whose corners are rounded with `radii`.
fn rounded(half: Vec2, radii: Vec2) -> Vec<Vec2> {
    let quarter =
        (0..=PIECES / 2).map(|step| direction(f32::from(step) * 180.0 / f32::from(PIECES)));
    let quarter = quarter.map(|way| half - radii + way * radii);
    let signs = Area::around(Vec2::ZERO, [2, 2]).corners();
    quarter
        .flat_map(|point| signs.map(|sign| half + point * sign))
        .collect()
}

/// A polygon as it is if it is convex, or else as triangles. One that crosses itself, or has very
/// many corners, is only its edges.
fn cut_up(points: &[Vec2]) -> Vec<Vec<Vec2>> {
    let at = |index: usize| points[index % points.len()];
    let turn = |index| (at(index + 1) - at(index)).perp_dot(at(index + 2) - at(index + 1));
    let corners = 0..points.len();
    if corners.clone().all(|index| turn(index) >= 0.0)
        || corners.clone().all(|index| turn(index) <= 0.0)
    {
        return vec![points.to_vec()];
    }
    let area: f32 = corners
        .clone()
        .map(|index| at(index).perp_dot(at(index + 1)))
        .sum();
    let mut ordered = points.to_vec();
    if area < 0.0 {
        ordered.reverse();
    }
    match (points.len() <= MAX_CORNERS)
        .then(|| TriMesh::from_polygon(ordered))
        .flatten()
    {
        Some(mesh) => mesh
            .triangles()
            .map(|triangle| triangle.vertices().to_vec())
            .collect(),
        None => corners
            .map(|index| vec![at(index), at(index + 1)])
            .collect(),
    }
}
