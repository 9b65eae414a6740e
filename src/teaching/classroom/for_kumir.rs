//! A document's program and field as KuMir can run them.

use super::Document;
use crate::actors::field::{Field, Point};
use crate::base::diagnostic::Code;
use crate::base::russian::count;
use crate::language::analyze::analyze;
use crate::language::eval::{Executable, Settings};
use crate::language::format::mend;
use crate::language::library::world::Sandbox;
use crate::teaching::files::{FileSystem, Imports};
use crate::teaching::task::MARGINS;

/// A program is run only to see how far its Robot goes.
const MOST_STEPS: u64 = 100_000;

pub struct ForKumir<T> {
    pub content: T,
    /// What had to be changed, or what KuMir will still refuse.
    pub note: Option<String>,
}

impl Document {
    pub fn program_for_kumir(&self, files: &dyn FileSystem) -> ForKumir<String> {
        if self.problem().is_some() {
            return ForKumir {
                content: self.source.text().to_owned(),
                note: None,
            };
        }
        if let Some(task) = self.course_task() {
            return self.answer_for_kumir(task);
        }
        let dialect = self.dialect();
        let imports = Imports(files);
        let files = imports.open_to(dialect);
        let Ok(mended) = mend(&self.source, dialect, files) else {
            return ForKumir {
                content: self.source.text().to_owned(),
                note: Some("Программа сохранена как есть, вместе с ошибками".into()),
            };
        };
        let repairs = analyze(self.source.clone(), dialect, files).repairs;
        let note = match (mended.repairs.first(), &repairs[..]) {
            (Some(left), _) => Some(format!(
                "Сохранено, но строку {} в КуМире придётся исправить: {}",
                mended.source.main_line(left.span.unwrap_or_default()),
                left.message
            )),
            (None, []) => None,
            (None, [only]) if only.code == Code::W17 => {
                Some("В файл дописано «использовать Робот»: без этого КуМир не знает Робота".into())
            }
            (None, _) => Some("В файле запись программы исправлена так, как требует КуМир".into()),
        };
        let content = mended.source.text().to_owned();
        ForKumir { content, note }
    }

    /// KuMir's field always has a border. It is put where neither the program nor the task's
    /// solution meets it.
    pub fn field_for_kumir(&self, field: &Field, files: &dyn FileSystem) -> ForKumir<Field> {
        if field.has_border() {
            return ForKumir {
                content: field.clone(),
                note: None,
            };
        }
        let dialect = self.dialect();
        let own = analyze(
            self.source.clone(),
            dialect,
            Imports(files).open_to(dialect),
        )
        .program;
        let solution = self.task.as_ref().and_then(|task| task.solution());
        let walks: Vec<_> = (own.iter().chain(solution))
            .filter_map(|program| Some((program, self.walk(program, field)?)))
            .collect();
        let fenced = |margin: i32| {
            let fenced = field.cut(field.extent().grown(margin)).ok()?.with_border();
            Some((margin, fenced))
        };
        let has_room = |(_, fenced): &(i32, Field)| {
            let mut walks = walks.iter();
            walks.all(|(program, walk)| self.walk(program, fenced) == Some(*walk))
        };
        let roomy = MARGINS.into_iter().filter_map(fenced).find(has_room);
        let (content, how) = match roomy {
            Some((margin, fenced)) => {
                let cells = count(margin as usize, ["клетке", "клетки", "клеток"]);
                (fenced, format!("с каждой стороны добавлено по {cells}"))
            }
            None => (field.clone(), "Робот может в неё упереться".to_owned()),
        };
        let note = Some(format!("В КуМире у поля всегда есть ограда: {how}"));
        ForKumir { content, note }
    }

    /// How far the Robot has moved and how many cells are painted, unless the program fails.
    fn walk(&self, program: &Executable, field: &Field) -> Option<(Point, usize)> {
        let mut setup = self.setup.clone();
        setup.set_field(field.clone());
        let mut actors = setup.start(&program.tree.actors);
        let mut world = Sandbox::default();
        let run = actors.run_config(Settings::judged(0, MOST_STEPS), &mut world);
        if program.run(run).ending.failure().is_some() {
            return None;
        }
        let end = actors.field()?;
        Some((end.robot - field.robot, end.painted().count()))
    }
}
