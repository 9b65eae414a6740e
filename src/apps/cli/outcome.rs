//! What `run` shows and saves of the actors, however the run has ended.

use std::path::PathBuf;

use clap::Args;

use super::messages::{MessageFormat, Messages, say};
use crate::actors::measure::Measures;
use crate::actors::scene::Scene;
use crate::actors::{ActorSet, painter, scene};
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::save;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::language::eval::Executable;
use crate::teaching::files;

#[derive(Args)]
pub struct OutcomeArgs {
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Сохранить поле после выполнения или отказа (.field или .fil)"
    )]
    pub save_field: Option<PathBuf>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Сохранить состояние исполнителей (.json)"
    )]
    save_state: Option<PathBuf>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Сохранить рисунок, поле или обстановку как картинку (.svg), лист Рисователя — и как .png"
    )]
    picture: Option<PathBuf>,
    #[arg(
        long,
        help = "Измерить нарисованные фигуры: целые точки, площадь и периметр"
    )]
    measure: bool,
}

/// The actors at the end of a run.
pub struct Outcome<'a> {
    args: &'a OutcomeArgs,
    actors: &'a ActorSet,
    pub scenes: Vec<Scene<'a>>,
    measures: Option<Measures>,
}

impl OutcomeArgs {
    /// Refuses a wrong name before any long work is done.
    pub fn check_targets(&self) -> SourceResult<()> {
        save::check_target(self.save_field.as_deref(), FileKind::Field)?;
        save::check_target(self.save_state.as_deref(), FileKind::State)?;
        save::check_target(self.picture.as_deref(), self.picture_kind())
    }

    fn picture_kind(&self) -> FileKind {
        match self.picture.as_deref().map(files::extension).as_deref() {
            Some("png") => FileKind::Png,
            _ => FileKind::Picture,
        }
    }

    pub fn check_program(&self, program: &Executable) -> SourceResult<()> {
        if self.picture.is_some() && program.tree.actors.is_empty() {
            return Err(Rejection::wrong_call(
                "в программе нет исполнителя, поэтому рисовать нечего",
                "уберите ключ --picture",
            ));
        }
        if self.picture_kind() == FileKind::Png && !program.tree.uses(painter::KIND.module) {
            return Err(Rejection::wrong_call(
                "в PNG сохраняется только лист Рисователя",
                "имя должно кончаться на .svg",
            ));
        }
        Ok(())
    }

    pub fn of<'a>(&'a self, actors: &'a ActorSet, program: &Executable) -> Outcome<'a> {
        let mut scenes = actors.scenes(&program.tree.actors);
        let mut measures = self.measure.then(Measures::default);
        for scene in &mut scenes {
            if let (Scene::Canvas(canvas), Some(measures)) = (scene, &mut measures) {
                *measures = Measures::of(canvas.drawing);
                canvas.dots.clone_from(&measures.dots);
            }
        }
        Outcome {
            args: self,
            actors,
            scenes,
            measures,
        }
    }
}

impl Outcome<'_> {
    /// The measures were asked for, so `--quiet` keeps them.
    pub fn tell_measures(&self, messages: Messages) {
        if let Some(measures) = self
            .measures
            .as_ref()
            .filter(|_| messages.format != MessageFormat::Json)
        {
            say(&measures.text());
        }
    }

    /// A file that cannot be written does not keep the others from being saved.
    pub fn save(&self) -> Vec<SourceResult<()>> {
        let mut results = Vec::new();
        if let (Some(path), Some(field)) = (&self.args.save_field, self.actors.field()) {
            results.push(save::field(path, field));
        }
        if let Some(path) = &self.args.save_state {
            let text = scene::state::text(&self.scenes, self.measures.as_ref());
            results.push(save::file(path, FileKind::State, text.as_bytes()));
        }
        if let Some(path) = &self.args.picture {
            let kind = self.args.picture_kind();
            results.push(save::file(path, kind, &self.picture(kind)));
        }
        results
    }

    fn picture(&self, kind: FileKind) -> Vec<u8> {
        match self.scenes.iter().find_map(Scene::sheet) {
            Some(sheet) if kind == FileKind::Png => sheet.bitmap().png(),
            _ => {
                let pictures: Vec<_> = self.scenes.iter().map(Scene::printed).collect();
                scene::svg::side_by_side(&pictures).into_string().into()
            }
        }
    }
}
