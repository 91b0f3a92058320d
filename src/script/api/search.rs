//! Finding objects.

use super::Member::{self, Function};
use super::objects::place;
use crate::game::{Area, Object, ObjectId, Query};
use crate::script::draft::Call;
use crate::script::value::{Answer, Value};

pub const MEMBERS: &[Member] = &[
    Function("find", |cx, [name, ..]| {
        let name = name.text()?;
        let is_it = |it: &Object| it.name == *name;
        let first = cx.sim.named(name);
        let found = match current(cx, first.into_iter().collect(), cx.labelled(name), is_it).first()
        {
            // The first of that name has just been destroyed or renamed.
            None if first.is_some() => current(cx, everything(cx), cx.born(), is_it)
                .first()
                .copied(),
            found => found.copied(),
        };
        Ok(found.into())
    }),
    Function("all", |cx, [tag, ..]| {
        let found = match tag.optional(Value::text)? {
            Some(tag) => current(cx, cx.sim.tagged(tag), cx.labelled(tag), |it| {
                it.has_tag(tag)
            }),
            None => current(cx, everything(cx), cx.born(), |_| true),
        };
        Ok(found.into_iter().collect())
    }),
    Function("query.at", |cx, [point, filter, ..]| {
        Ok(living(cx, query(cx, filter, None)?.at(place(cx, point)?)).collect())
    }),
    Function("query.area", |cx, [from, to, filter, _]| {
        let area = Area::between(place(cx, from)?, place(cx, to)?);
        Ok(living(cx, query(cx, filter, None)?.in_area(area)).collect())
    }),
    Function("query.near", |cx, [point, distance, filter, _]| {
        Ok(near(cx, point, distance, filter)?.into_iter().collect())
    }),
    Function("query.nearest", |cx, [point, distance, filter, _]| {
        let (found, point) = (near(cx, point, distance, filter)?, place(cx, point)?);
        let apart = |id: &ObjectId| {
            cx.sim
                .pose(*id)
                .map_or(f32::MAX, |pose| pose.position.distance_squared(point))
        };
        Ok(found
            .into_iter()
            .min_by(|a, b| apart(a).total_cmp(&apart(b)))
            .into())
    }),
    Function("query.ray", |cx, [from, to, filter, _]| {
        let hit = query(cx, filter, Some(from))?.ray(place(cx, from)?, place(cx, to)?);
        Ok(hit.map_or(Value::Null, |hit| {
            Value::map([
                ("thing", hit.object.into()),
                ("point", hit.point.into()),
                ("normal", hit.normal.into()),
                ("distance", hit.distance.into()),
            ])
        }))
    }),
];

fn everything(cx: &Call<'_>) -> Vec<ObjectId> {
    cx.sim.objects().map(|(id, _)| id).collect()
}

/// Brings what the simulation found up to date with the draft, in which `more` may pass the test.
fn current(
    cx: &Call<'_>,
    mut ids: Vec<ObjectId>,
    more: &[ObjectId],
    test: impl Fn(&Object) -> bool,
) -> Vec<ObjectId> {
    ids.extend(more);
    ids.retain(|id| cx.object(*id).is_ok_and(&test) && cx.is_alive(*id));
    ids.sort_unstable_by_key(|id| id.index());
    ids.dedup();
    ids
}

fn living(cx: &Call<'_>, ids: Vec<ObjectId>) -> impl Iterator<Item = ObjectId> {
    ids.into_iter().filter(|id| cx.is_alive(*id))
}

fn near(cx: &Call<'_>, point: &Value, distance: &Value, filter: &Value) -> Answer<Vec<ObjectId>> {
    let query = query(cx, filter, Some(point))?;
    Ok(living(cx, query.near(place(cx, point)?, distance.number()?)).collect())
}

/// A search that starts from an object is of that object's world, and leaves the object out.
fn query<'a>(cx: &Call<'a>, filter: &'a Value, start: Option<&Value>) -> Answer<Query<'a>> {
    let mut query = cx.sim.query();
    if let Some(Value::Object(id)) = start {
        query = query.world(cx.object(*id)?.world()).except(*id);
    }
    if let Value::Text(tag) = filter {
        return Ok(query.tagged(tag));
    }
    filter.with_only(&["tag", "except", "blocking"])?;
    if let Some(tag) = filter.get("tag").optional(Value::text)? {
        query = query.tagged(tag);
    }
    if let Some(id) = filter.get("except").optional(Value::object)? {
        query = query.except(id);
    }
    if filter.get("blocking").optional(Value::boolean)? == Some(true) {
        query = query.blocking();
    }
    Ok(query)
}
