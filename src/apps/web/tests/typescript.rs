//! Writes the protocol's TypeScript, and fails where the committed file differs from it.

use std::any::{TypeId, type_name};
use std::collections::{BTreeMap, HashSet};

use ts_rs::{Config, TS, TypeVisitor};

use crate::apps::web::protocol::Event;
use crate::apps::web::requests;
use crate::language::ide::CARET;

const PATH: &str = "src/apps/web/page/src/engine/protocol.ts";
const COMMAND: &str = "INSTA_UPDATE=always cargo test --lib typescript";

pub trait Typed: TS + 'static {}
impl<T: TS + 'static> Typed for T {}

/// Those of all the types that have been named, and of the types in them.
pub struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    pub fn name<T: Typed>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        // Only a derived type has a path; `Vec` or `u32` needs no declaration.
        if T::output_path().is_some() {
            let docs = T::docs().unwrap_or_default();
            let text = format!("{docs}export {}\n", T::decl(&self.config));
            let known = self.by_name.entry(T::ident(&self.config));
            let known = known.or_insert_with(|| text.clone());
            assert_eq!(*known, text, "{} has another's name", type_name::<T>());
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

fn typescript() -> String {
    let mut declarations = Declarations {
        config: Config::new().with_large_int("number"),
        visited: HashSet::new(),
        by_name: BTreeMap::new(),
    };
    declarations.visit::<Event>();
    let mut text = format!("// Generated from the Rust types by `{COMMAND}`.\n\n");
    text += "/** Each request's argument and reply. */\nexport interface Requests {\n";
    for request in requests::all() {
        let types = (request.typescript)(&mut declarations);
        text += &format!("  {}: {types};\n", request.name);
    }
    text += "}\n\n/** In a completion, where the cursor goes. */\n";
    text += &format!("export const CARET = \"{CARET}\";\n");
    for declaration in declarations.by_name.values() {
        text += "\n";
        text.extend(
            declaration
                .lines()
                .map(|line| [line.trim_end(), "\n"].concat()),
        );
    }
    text
}

#[test]
fn the_committed_file_is_fresh() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(PATH);
    let fresh = typescript();
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(&path, &fresh).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(
        committed.lines().eq(fresh.lines()),
        "{PATH} is stale. Write it anew with `{COMMAND}`"
    );
}
