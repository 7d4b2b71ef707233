//! Mistakes in a scene's set-up, in a designer's words.

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        log::Log,
        pool::Handle,
        reflect::{FieldMetadata, Reflect},
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use std::fmt;

/// A mistake on one node, and how to fix it. The game goes on regardless.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Problem {
    /// The node at fault.
    pub node: Handle<Node>,
    /// That node's name.
    pub name: String,
    /// What is wrong.
    pub what: String,
    /// What to do about it.
    pub mend: String,
    /// The fix, if a tool can make it.
    #[doc(hidden)]
    pub fix: Option<Fix>,
}

/// A change to the node at fault that fixes a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fix {
    /// Put its scripts on a rigid body.
    AddBody,
    /// Give it a collider.
    AddCollider,
    /// Give it a capsule collider.
    AddCapsule,
    /// Give it a camera.
    AddCamera,
    /// Make its body kinematic.
    MakeKinematic,
    /// Make its body dynamic.
    MakeDynamic,
}

impl Problem {
    /// A mistake on `node`. Both texts are phrases without a full stop.
    #[doc(hidden)]
    pub fn new(
        graph: &Graph,
        node: Handle<Node>,
        what: impl Into<String>,
        advice: impl Into<String>,
    ) -> Self {
        let name = graph.try_get_node(node).map_or("", |node| node.name());
        Self { node, name: name.to_owned(), what: what.into(), mend: advice.into(), fix: None }
    }

    /// The same problem, with a fix that a tool can make.
    #[doc(hidden)]
    #[must_use]
    pub fn with_fix(self, fix: Fix) -> Self {
        Self { fix: Some(fix), ..self }
    }

    /// Writes the problem to the engine's log as a warning.
    #[doc(hidden)]
    pub fn log(&self) {
        Log::warn(self.to_string());
    }

    /// Finds the numbers in `script` that are not finite or lie outside their inspector range,
    /// which the engine does not enforce on load. Each is replaced by its default or clamped.
    #[doc(hidden)]
    pub fn in_numbers<T: Reflect + Default>(
        graph: &Graph,
        node: Handle<Node>,
        script: &mut T,
    ) -> Vec<Self> {
        let mut problems = Vec::new();
        fix_fields(script, Some(&T::default()), short_name::<T>(), &mut |what, advice| {
            problems.push(Self::new(graph, node, what, advice));
        });
        problems
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Node \"{}\": {}. Fix: {}.", self.name, self.what, self.mend)
    }
}

/// The problems that have been found in a scene.
#[derive(Default)]
pub(crate) struct Problems {
    found: Vec<Problem>,
    logged: usize,
}

impl Problems {
    pub fn all(&self) -> &[Problem] {
        &self.found
    }

    pub fn report(&mut self, graph: &Graph, node: Handle<Node>, what: &str, advice: &str) {
        if !self.found.iter().any(|known| known.node == node && known.what == what) {
            self.found.push(Problem::new(graph, node, what, advice));
        }
    }

    /// Logs each problem once. Only a running scene does this: an editor inspects one at every
    /// edit.
    pub fn log_new(&mut self) {
        self.found[self.logged..].iter().for_each(Problem::log);
        self.logged = self.found.len();
    }

    /// Reports a problem that a tool can fix.
    pub fn report_fixable(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        what: &str,
        advice: &str,
        fix: Fix,
    ) {
        self.report(graph, node, what, advice);
        if let Some(known) = self.found.iter_mut().find(|it| it.node == node && it.what == what) {
            known.fix = Some(fix);
        }
    }

    /// A copy of a node's script, after its numbers have been fixed.
    pub fn checked<T>(&mut self, graph: &mut Graph, node: Handle<Node>) -> Option<T>
    where
        T: ScriptTrait + Clone + Default,
    {
        let mut script = graph[node].try_get_script::<T>()?.clone();
        for problem in Problem::in_numbers(graph, node, &mut script) {
            self.report(graph, node, &problem.what, &problem.mend);
            *graph[node].try_get_script_mut()? = script.clone();
        }
        Some(script)
    }

    /// The node that a script's `field` refers to, unless it does not exist.
    pub fn existing(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        field: &str,
        target: Handle<Node>,
    ) -> Option<Handle<Node>> {
        if graph.is_valid_handle(target) {
            return Some(target);
        }
        let what = format!("{field} refers to a node that does not exist");
        self.report(graph, node, &what, "assign it again");
        None
    }
}

/// A type's name as the inspector shows it.
pub(crate) fn short_name<T>() -> &'static str {
    std::any::type_name::<T>().rsplit("::").next().unwrap_or_default()
}

type Reporter<'a> = &'a mut dyn FnMut(String, String);

fn fix_fields(
    value: &mut dyn Reflect,
    default: Option<&dyn Reflect>,
    path: &str,
    report: Reporter,
) {
    value.fields_mut(&mut |fields| {
        for field in fields {
            let (limits, value) = (field.metadata, field.value.field_value_as_reflect_mut());
            // An enum's fields are named `Variant@field`.
            let path = format!("{path}.{}", limits.name.rsplit('@').next().unwrap_or_default());
            let mut fix = |default: Option<&dyn Reflect>| match numbers(value) {
                Some(found) => {
                    fix_numbers(value, &found, default.and_then(numbers), limits, &path, report);
                }
                None => {
                    fix_whole_number(value, limits, &path, report);
                    fix_fields(value, default, &path, report);
                }
            };
            match default {
                Some(default) => default.field(limits.name, &mut fix),
                None => fix(None),
            }
        }
    });
}

/// The components of a number or a vector.
fn numbers(value: &dyn Reflect) -> Option<Vec<f32>> {
    let mut found = None;
    value.as_any(&mut |any| {
        found = (any.downcast_ref::<f32>().map(|&number| vec![number]))
            .or_else(|| any.downcast_ref::<Vector2<f32>>().map(|v| v.as_slice().to_vec()))
            .or_else(|| any.downcast_ref::<Vector3<f32>>().map(|v| v.as_slice().to_vec()));
    });
    found
}

fn fix_numbers(
    value: &mut dyn Reflect,
    found: &[f32],
    defaults: Option<Vec<f32>>,
    limits: &FieldMetadata,
    path: &str,
    report: Reporter,
) {
    let min = limits.min_value.map_or(f32::MIN, |min| min as f32);
    let max = limits.max_value.map_or(f32::MAX, |max| max as f32);
    let Some(bad) = found.iter().find(|number| !(min..=max).contains(number)) else {
        return;
    };
    let fixed: Vec<f32> = (found.iter().enumerate())
        .map(|(i, &number)| match &defaults {
            _ if number.is_finite() => number,
            Some(defaults) => defaults[i],
            None => 1.0,
        })
        .map(|number| number.clamp(min, max))
        .collect();
    let (what, fixed): (_, Box<dyn Reflect>) = match fixed[..] {
        [x, y, z] => (format!("holds {bad}, so {fixed:?}"), Box::new(Vector3::new(x, y, z))),
        [x, y] => (format!("holds {bad}, so {fixed:?}"), Box::new(Vector2::new(x, y))),
        _ => (format!("is {bad}, so {}", fixed[0]), Box::new(fixed[0])),
    };
    if value.set(fixed).is_ok() {
        report(format!("{path} {what} is used instead"), advice(limits));
    }
}

fn fix_whole_number(value: &mut dyn Reflect, limits: &FieldMetadata, path: &str, report: Reporter) {
    let (min, max) = (limits.min_value.unwrap_or(f64::MIN), limits.max_value.unwrap_or(f64::MAX));
    macro_rules! as_any_of {
        ($($whole:ty),*) => {$(
            let mut found = None;
            value.as_any(&mut |any| found = any.downcast_ref::<$whole>().copied());
            if let Some(bad) = found.filter(|&number| !(min..=max).contains(&(number as f64))) {
                let fixed = (bad as f64).max(min.ceil()).min(max.floor()) as $whole;
                if value.set(Box::new(fixed)).is_ok() {
                    report(format!("{path} is {bad}, so {fixed} is used instead"), advice(limits));
                }
            }
        )*};
    }
    as_any_of!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
}

fn advice(limits: &FieldMetadata) -> String {
    match (limits.min_value, limits.max_value) {
        (Some(min), Some(max)) => format!("set it between {min} and {max}"),
        (Some(min), None) => format!("set it to {min} or more"),
        (None, Some(max)) => format!("set it to {max} or less"),
        (None, None) => "set it to a finite number".to_owned(),
    }
}
