//! Making changes whole or not at all.
//!
//! Whatever can fail comes first: names are looked up, settings are checked and the tree is
//! reshaped, with each step noted so that it can be undone. Removed nodes are only detached.
//! Committing then gives the nodes their settings.

use rustc_hash::FxHashMap;

use super::keys::{Setting, Value};
use super::kind::{Kind, Kinds};
use super::nodes::{self, Names, Record, Target};
use super::read::{Field, Name, Object};
use crate::json::{Fault, shortened, unknown};
use crate::ui::{Ui, lineage};
use crate::{NodeId, Scene, SceneError};

/// What a document knows of its scene's nodes.
#[derive(Debug, Default)]
pub(super) struct Register {
    pub names: Names,
    pub records: FxHashMap<NodeId, Record>,
    pub ui: Ui,
}

impl Register {
    pub fn enrol(&mut self, id: NodeId, record: Record) {
        (self.names).extend(record.name.clone().map(|name| (name, id)));
        self.records.insert(id, record);
    }

    /// Removes a node and all below it, with their records and names.
    pub fn remove(&mut self, scene: &mut Scene, top: NodeId) -> Result<(), SceneError> {
        scene.detach(top)?;
        for id in scene.descendants(top) {
            let name = self.records.remove(&id).and_then(|record| record.name);
            // By now the name may be another node's.
            if let Some(name) = name.filter(|name| self.names.get(name) == Some(&id)) {
                self.names.remove(&name);
            }
        }
        scene.remove(top)
    }

    /// Moves fingers from nodes that are being replaced to the new ones, so that a list which is
    /// sent again loses no tap. Gives those new nodes.
    fn hand_over(&mut self, scene: &Scene) -> Vec<NodeId> {
        let Self { names, records, ui } = self;
        ui.hand_over(|node| {
            let name_of = |id: NodeId| records.get(&id)?.name.as_ref();
            let unnamed: Vec<_> = lineage(scene, node)
                .take_while(|&id| name_of(id).is_none())
                .collect();
            let old = lineage(scene, node).nth(unnamed.len())?;
            let mut heir = *names.get(name_of(old)?).filter(|&&new| new != old)?;
            // Below the nearest id, nodes are matched by their places among their siblings.
            for &id in unnamed.iter().rev() {
                let mut pairs = scene.children(scene.parent(id)?).zip(scene.children(heir));
                match pairs.find(|&(own, _)| own == id) {
                    Some((_, child)) => heir = child,
                    None => break,
                }
            }
            Some(heir)
        })
    }

    /// Works on a node, with its record or else a blank one of this `kind`.
    pub fn visit(
        &mut self,
        scene: &mut Scene,
        id: NodeId,
        kind: Option<Kind>,
        work: impl FnOnce(&mut Target<'_>, &mut Record),
    ) {
        let Self { names, records, ui } = self;
        let mut blank = Record::new(kind);
        let record = records.get_mut(&id).unwrap_or(&mut blank);
        work(
            &mut Target {
                scene,
                ui,
                names,
                id,
            },
            record,
        );
    }
}

/// Where a node was.
#[derive(Clone, Copy)]
struct Origin {
    parent: Option<NodeId>,
    next: Option<NodeId>,
}

enum Step<'a> {
    Set(NodeId, Option<Kind>, &'a [Setting]),
    Added(NodeId, Kind),
    Moved(NodeId, Origin),
    Removed(NodeId, Origin),
}

pub(super) struct Transaction<'a> {
    scene: &'a mut Scene,
    register: &'a mut Register,
    steps: Vec<Step<'a>>,
}

impl<'a> Transaction<'a> {
    /// Commits what `work` does, or undoes it if it fails.
    pub fn run(
        scene: &'a mut Scene,
        register: &'a mut Register,
        work: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let steps = Vec::new();
        let mut transaction = Self {
            scene,
            register,
            steps,
        };
        let result = work(&mut transaction).and_then(|()| transaction.check_references());
        match result {
            Ok(()) => transaction.commit(),
            Err(_) => transaction.undo(),
        }
        result
    }

    pub fn change(&mut self, verb: Field, change: &'a Object) -> Result<(), Fault> {
        let Some(name) = &change.name else {
            let (parent, _) = self.destination(change)?;
            let id = self.add(parent, &change.children[0])?;
            return self.place(id, change, change.offset);
        };
        let id = self.find(name)?;
        match verb {
            Field::Move => {
                let origin = self.origin(id);
                self.place(id, change, name.offset)?;
                self.steps.push(Step::Moved(id, origin));
                Ok(())
            }
            Field::Remove => self.remove(id).map_err(|error| refusal(name, error)),
            _ => self.set(id, self.register.records[&id].kind, change),
        }
    }

    /// Gives a node the settings of `object`, and its children in place of those that it has.
    pub fn set(&mut self, id: NodeId, kind: Option<Kind>, object: &'a Object) -> Result<(), Fault> {
        nodes::check(self.scene, kind, &object.settings)?;
        self.steps.push(Step::Set(id, kind, &object.settings));
        let Some(offset) = object.offset_of(Field::Children) else {
            return Ok(());
        };
        if let Some(kind) = kind.filter(|_| !Kinds::PARENTS.contains(kind)) {
            let cause = format!("type {} cannot have children: use a compound", kind.name());
            return Err(Fault::new(offset, cause));
        }
        let parts = self.register.records.get(&id).map(Record::parts);
        let is_part = |child: &NodeId| parts.is_some_and(|parts| parts.contains(&Some(*child)));
        let children = self.scene.children(id).filter(|child| !is_part(child));
        for child in children.collect::<Vec<_>>() {
            (self.remove(child)).map_err(|error| Fault::new(offset, error))?;
        }
        (object.children.iter()).try_for_each(|child| self.add(id, child).map(drop))
    }

    fn add(&mut self, parent: NodeId, node: &'a Object) -> Result<NodeId, Fault> {
        let kind = self.check_new(node)?;
        let created = kind.create(self.scene, parent);
        let (id, mut record) = created.map_err(|error| Fault::new(node.offset, error))?;
        self.steps.push(Step::Added(id, kind));
        record.name = node.name.as_ref().map(|name| name.text.clone());
        if record.name.is_some() || kind.needs_record() {
            self.register.enrol(id, record);
        }
        self.set(id, Some(kind), node)?;
        Ok(id)
    }

    fn check_new(&self, node: &Object) -> Result<Kind, Fault> {
        let Some(kind) = node.kind else {
            return Err(Fault::new(node.offset, r#"a node needs a "type""#));
        };
        let lacks = |&&key: &&_| !node.settings.iter().any(|own| own.value.key() == key);
        if let Some(key) = kind.required().iter().find(lacks) {
            // A key of another type is the likelier mistake.
            nodes::check(self.scene, Some(kind), &node.settings)?;
            let cause = format!("type {} needs the key {:?}", kind.name(), key.name());
            return Err(Fault::new(node.offset, cause));
        }
        match &node.name {
            Some(name) if name.text.is_empty() => Err(Fault::new(name.offset, "the id is empty")),
            Some(name) if self.look_up(name).is_some() => {
                let cause = format!("duplicate id {:?}", shortened(&name.text));
                Err(Fault::new(name.offset, cause))
            }
            _ => Ok(kind),
        }
    }

    /// The parent that a change names, and the sibling if it names one.
    fn destination(&self, change: &Object) -> Result<(NodeId, Option<NodeId>), Fault> {
        let Some(name) = &change.place else {
            return Ok((self.scene.root().into(), None));
        };
        let id = self.find(name)?;
        if change.offset_of(Field::Before).is_some() {
            let parent = self.scene.parent(id);
            let parent = parent.ok_or_else(|| refusal(name, SceneError::Root))?;
            return Ok((parent.into(), Some(id)));
        }
        if Kinds::PARENTS.contains(self.register.records[&id].kind) {
            Ok((id, None))
        } else {
            Err(refusal(name, SceneError::NotACompound))
        }
    }

    fn place(&mut self, id: NodeId, change: &Object, offset: usize) -> Result<(), Fault> {
        let result = match self.destination(change)? {
            (_, Some(sibling)) => self.scene.move_before(id, sibling),
            (parent, None) => self.scene.move_to(id, parent),
        };
        result.map_err(|error| match &change.name {
            Some(name) => refusal(name, error),
            None => Fault::new(offset, error),
        })
    }

    fn remove(&mut self, id: NodeId) -> Result<(), SceneError> {
        let origin = self.origin(id);
        self.scene.detach(id)?;
        self.steps.push(Step::Removed(id, origin));
        self.set_named(id, false);
        Ok(())
    }

    fn look_up(&self, name: &Name) -> Option<NodeId> {
        // The host may have removed it behind the document's back.
        let id = self.register.names.get(&name.text).copied();
        id.filter(|&id| self.scene.contains(id))
    }

    fn find(&self, name: &Name) -> Result<NodeId, Fault> {
        self.look_up(name).ok_or_else(|| {
            let names = self.register.names.keys().map(|known| &**known);
            let others = names.filter(|known| **known != *name.text);
            Fault::new(name.offset, unknown("id", &name.text, others))
        })
    }

    /// Checks the keys that name other nodes, which may have come later in the text.
    fn check_references(&self) -> Result<(), Fault> {
        let settings = self.steps.iter().flat_map(|step| match step {
            Step::Set(_, _, settings) => *settings,
            _ => &[],
        });
        for setting in settings {
            let (Value::Page(id) | Value::Home(id) | Value::Thumb(id)) = &setting.value else {
                continue;
            };
            let (offset, text) = (setting.offset, id.0.clone());
            let name = Name { offset, text };
            let parent = self.scene.parent(self.find(&name)?);
            let parent = parent.and_then(|parent| self.register.records.get(&parent.into()));
            let is_page = parent.is_some_and(|parent| parent.kind == Some(Kind::Pages));
            if !is_page && !matches!(setting.value, Value::Thumb(_)) {
                let cause = format!("{:?} is not a child of a pages node", shortened(&id.0));
                return Err(Fault::new(offset, cause));
            }
        }
        Ok(())
    }

    fn origin(&self, id: NodeId) -> Origin {
        Origin {
            parent: self.scene.parent(id).map(Into::into),
            next: self.scene.next_sibling(id),
        }
    }

    /// Sets whether the names of a node and its descendants can be looked up.
    fn set_named(&mut self, top: NodeId, named: bool) {
        let Register { names, records, .. } = &mut *self.register;
        for id in self.scene.descendants(top) {
            match records.get(&id).and_then(|record| record.name.as_ref()) {
                Some(name) if named => names.insert(name.clone(), id),
                Some(name) => names.remove(name),
                None => None,
            };
        }
    }

    fn destroy(&mut self, top: NodeId) {
        let removed = self.register.remove(self.scene, top);
        removed.expect("a node that was added or detached can be removed");
    }

    /// The pages node that a node has just been added to, whose `home` may name it.
    fn book_of(&self, step: &Step<'_>) -> Option<NodeId> {
        let &Step::Added(id, _) = step else {
            return None;
        };
        let parent = self.scene.parent(id)?.into();
        (self.register.records.get(&parent)?.kind == Some(Kind::Pages)).then_some(parent)
    }

    fn commit(mut self) {
        let mut books: Vec<_> = self
            .steps
            .iter()
            .filter_map(|step| self.book_of(step))
            .collect();
        books.dedup();
        let pressed = self.register.hand_over(self.scene);
        for step in std::mem::take(&mut self.steps) {
            match step {
                Step::Added(id, kind) if kind.needs_record() => {
                    (self.register).visit(self.scene, id, Some(kind), |node, record| {
                        node.begin(record)
                    });
                }
                Step::Set(id, kind, settings) => {
                    (self.register).visit(self.scene, id, kind, |node, record| {
                        node.apply(record, settings)
                    });
                }
                Step::Removed(id, _) => self.destroy(id),
                Step::Added(..) | Step::Moved(..) => {}
            }
        }
        for id in books {
            (self.register).visit(self.scene, id, None, |node, record| {
                node.rebuild(record, &[])
            });
        }
        for id in pressed {
            self.register.ui.show_press(self.scene, id, false);
        }
    }

    fn undo(mut self) {
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Set(..) => {}
                Step::Added(id, _) => {
                    self.set_named(id, false);
                    self.destroy(id);
                }
                Step::Moved(id, origin) => self.put_back(id, origin),
                Step::Removed(id, origin) => {
                    self.put_back(id, origin);
                    self.set_named(id, true);
                }
            }
        }
    }

    fn put_back(&mut self, id: NodeId, origin: Origin) {
        let result = match (origin.next, origin.parent) {
            (Some(next), _) => self.scene.move_before(id, next),
            (None, Some(parent)) => self.scene.move_to(id, parent),
            (None, None) => self.scene.detach(id),
        };
        result.expect("undoing in reverse finds the tree as the step left it");
    }
}

fn refusal(name: &Name, error: SceneError) -> Fault {
    Fault::new(name.offset, format!("{:?}: {error}", shortened(&name.text)))
}
