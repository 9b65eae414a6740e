//! What is shown of a sample or a trial beside its field: texts, drawings and other actors.

use maud::{Markup, html};

use crate::actors::ActorState;
use crate::actors::scene::canvas::CanvasScene;
use crate::actors::scene::sheet::SheetScene;
use crate::actors::scene::{Scene, Size};
use crate::base::html;
use crate::base::russian::{clip, safe};
use crate::teaching::task::judge::trial::Flaw;
use crate::teaching::task::{Sample, Trial};

const SHOWN_LINES: usize = 12;
const SHOWN_COLUMNS: usize = 300;

pub enum Content<'a> {
    Text(String),
    Scene(Scene<'a>),
}

pub struct Exhibit<'a> {
    pub caption: &'static str,
    pub content: Content<'a>,
}

impl<'a> Exhibit<'a> {
    fn of_text(caption: &'static str, text: &str) -> Self {
        let text = text.trim_end();
        let mut lines: Vec<_> = text
            .lines()
            .take(SHOWN_LINES)
            .map(|line| clip(line, SHOWN_COLUMNS))
            .collect();
        if text.lines().nth(SHOWN_LINES).is_some() {
            lines.push("…".into());
        }
        if lines.is_empty() {
            lines.push("(ничего)".into());
        }
        Self {
            caption,
            content: Content::Text(lines.join("\n")),
        }
    }

    fn of_scene(caption: &'static str, scene: Scene<'a>) -> Self {
        Self {
            caption,
            content: Content::Scene(scene),
        }
    }

    /// For a terminal.
    pub fn text(&self) -> String {
        let body = match &self.content {
            Content::Text(text) => text
                .lines()
                .map(|line| format!("  {}\n", safe(line)))
                .collect(),
            // A maze is shown whole, or the prey might be out of sight.
            Content::Scene(scene @ Scene::Grid(_)) => scene.text(Size::Large),
            Content::Scene(scene) => scene.text(Size::Small),
        };
        format!("{}:\n{body}", self.caption)
    }

    pub fn markup(&self) -> Markup {
        match &self.content {
            Content::Text(text) => html! {
                figure.text { figcaption { (self.caption) } pre { (html::text(text)) } }
            },
            Content::Scene(scene) => html::figure(scene.printed().svg(), self.caption),
        }
    }
}

impl Sample {
    /// As a statement shows it. The output of a task's only sample is the whole answer, and is left out.
    pub fn exhibits(&self) -> Vec<Exhibit<'_>> {
        self.exhibits_with(self.expected.known_output().filter(|_| !self.is_alone()))
    }

    /// Nothing was chosen to make it, so its task has no other.
    pub fn is_alone(&self) -> bool {
        self.draws.is_empty()
    }

    /// What a run is given, and what is expected of it.
    fn exhibits_with(&self, output: Option<&str>) -> Vec<Exhibit<'_>> {
        let mut exhibits = Vec::new();
        if !self.input().is_empty() {
            exhibits.push(Exhibit::of_text("Ввод", self.input()));
        }
        if let Some(bout) = &self.bout {
            exhibits.push(Exhibit::of_scene(
                "В начале",
                Scene::Grid(bout.start.scene()),
            ));
        }
        let setups = self.setup.beside_field().filter_map(ActorState::scene);
        exhibits.extend(setups.map(|scene| Exhibit::of_scene("В начале", scene)));
        if let Some(output) = output {
            exhibits.push(Exhibit::of_text("Нужный ответ", output));
        }
        if let Some(drawing) = &self.expected.drawing {
            let scene = Scene::Canvas(CanvasScene::of_drawing(drawing));
            exhibits.push(Exhibit::of_scene("Нужный рисунок", scene));
        }
        if let Some(sheet) = &self.expected.sheet {
            let scene = Scene::Sheet(SheetScene::of(sheet));
            exhibits.push(Exhibit::of_scene("Нужный лист", scene));
        }
        exhibits
    }
}

impl Trial {
    /// Those of its sample, and then what the run has made.
    pub fn exhibits(&self) -> Vec<Exhibit<'_>> {
        let mut exhibits = self
            .sample
            .exhibits_with(self.sample.expected.known_output());
        if self.sample.expected.output.is_some() {
            exhibits.push(Exhibit::of_text("Напечатано", &self.printed));
        }
        if let Some(Flaw::Lost { end, .. }) = self.flaws.first() {
            exhibits.push(Exhibit::of_scene("В конце", Scene::Grid(end.scene())));
        }
        let scenes = self.actors.iter().filter_map(ActorState::scene);
        exhibits.extend(scenes.map(|scene| Exhibit::of_scene("Что получилось", scene)));
        for flaw in &self.flaws {
            if let Flaw::Sheet(difference) = flaw
                && let Some(scene) = difference.scene()
            {
                exhibits.push(Exhibit::of_scene("Ошибки — красным", Scene::Sheet(scene)));
            }
        }
        exhibits
    }

    /// All of it, for a terminal.
    pub fn picture(&self) -> String {
        let field = self
            .walk
            .as_ref()
            .map(|walk| walk.picture(self.failure.as_deref()));
        field
            .into_iter()
            .chain(self.exhibits().iter().map(Exhibit::text))
            .collect()
    }
}
