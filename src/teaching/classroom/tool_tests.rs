//! The tools keep what is made with them, and what is saved for KuMir runs there.

use super::*;
use crate::actors;
use crate::actors::field::{Direction, Field, Point};
use crate::actors::{ActorKind, RemoteKey};
use crate::apps::os::disk::Disk;
use crate::language::Dialect;
use crate::language::analyze::compile;
use crate::language::ide::complete_in;
use ToolCommand::{
    Change, ClearCommands, ContinueStroke, EditCode, EditField, MoveCursor, Press, Redo, Say, Undo,
    UseRemote, WriteCommands,
};

const RIGHT: ToolCommand = Press(RemoteKey::Arrow(Direction::Right));

fn document(text: &str) -> Document {
    Document::new(Source::new("п.alg", text))
}

impl Classroom {
    fn with(text: &str) -> Self {
        Self::new(document(text), std::sync::Arc::new(Disk), 0)
    }

    fn tools(&mut self, commands: impl IntoIterator<Item = ToolCommand>) -> &mut Self {
        for command in commands {
            self.apply(Command::Tool(command));
        }
        self
    }

    fn shown_field(&self) -> Field {
        self.document.field().unwrap().clone()
    }

    fn written(&mut self) -> Option<String> {
        self.tools([UseRemote, WriteCommands]);
        let mut reactions = self.take_reactions().into_iter();
        reactions.find_map(|reaction| match reaction {
            Reaction::InsertLines(text) => Some(text),
            _ => None,
        })
    }
}

#[test]
fn undo_goes_by_strokes_and_outlasts_the_editor() {
    let mut classroom = Classroom::with("");
    classroom.tools([EditField, Change(FieldChange::Paint)]);
    let one_cell = classroom.shown_field();
    // A drag whose first touch changes nothing.
    classroom.tools([Change(FieldChange::Robot)]);
    for x in 1..6 {
        let cell = Point::new(x, 0);
        classroom.tools([MoveCursor(cell), ContinueStroke(FieldChange::Robot)]);
    }
    let dragged = classroom.shown_field();
    classroom.tools([Change(FieldChange::Size(2, 2)), EditCode]);
    classroom.apply(Command::SetText("вниз".into()));

    assert_eq!(classroom.tools([Undo]).shown_field(), dragged);
    classroom.tools([UseRemote, EditField]);
    assert_eq!(classroom.tools([Undo]).shown_field(), one_cell);
    assert_eq!(classroom.tools([Redo]).shown_field(), dragged);
    classroom.tools([Undo, Undo, Undo]);
    assert_eq!(classroom.shown_field(), Field::default());
}

#[test]
fn a_remote_keeps_its_commands_until_they_are_written_or_cleared() {
    let pen = || Say("опустить перо".into());
    let right: fn() -> ToolCommand = || RIGHT;
    let cases = [
        ("использовать Робот", right, "вправо"),
        ("использовать Чертежник", pen, "опустить перо"),
    ];
    for (text, command, line) in cases {
        let mut classroom = Classroom::with(text);
        classroom.tools([UseRemote, command(), EditCode, EditField]);
        classroom.tools([UseRemote, command(), UseRemote]);
        classroom.apply(Command::SetText(format!("{text}\nалг\nнач\nкон")));
        classroom.apply(Command::Run(RunCommand::Play));
        assert_eq!(classroom.written(), Some(format!("{line}\n{line}")));
        assert_eq!(classroom.written(), None);
        assert_eq!(classroom.tools([command(), ClearCommands]).written(), None);
    }
}

#[test]
fn a_remote_follows_the_field_unless_that_would_cost_it_a_command() {
    let robot = |classroom: &mut Classroom| classroom.view().scene().unwrap().focus();
    let mut classroom = Classroom::with("");
    classroom.tools([UseRemote, RIGHT, EditField, MoveCursor(Point::new(3, 3))]);
    classroom.tools([Change(FieldChange::Robot), UseRemote]);
    assert_eq!(robot(&mut classroom), Point::new(4, 3));

    let wall = Change(FieldChange::Wall(Direction::Right));
    classroom.tools([EditField, wall, UseRemote]);
    assert!(matches!(
        classroom.take_reactions()[..],
        [Reaction::Notice(_)]
    ));
    assert_eq!(classroom.written().as_deref(), Some("вправо"));
}

#[test]
fn a_remote_tells_questions_and_refusals_and_writes_neither() {
    let mut classroom = Classroom::with("использовать Робот\nиспользовать Водолей");
    let lines = [
        "вверх",
        "сверху свободно?",
        "наполни B",
        "в сосуде B?",
        "вниз",
    ];
    classroom
        .tools([UseRemote])
        .tools(lines.map(|line| Say(line.into())));
    let Tool::Remote(remote) = classroom.tools([Undo]).view().tool() else {
        panic!("the remote is open");
    };
    let expected = [
        "вверх — отказ",
        "сверху свободно? нет",
        "наполни B",
        "в сосуде B? 5",
    ];
    assert_eq!(remote.dialogue, expected);
    assert_eq!(classroom.written().as_deref(), Some("наполни B"));
}

#[test]
fn the_setup_names_the_jumps_of_the_remote_and_of_completion() {
    let mut document = document("использовать Кузнечик\nалг\nнач\n\nкон");
    let file = ActorKind::of_extension("kz")
        .unwrap()
        .file
        .as_ref()
        .unwrap();
    document
        .setup
        .read(file, &Source::new("", "5 1\n0\n0 7"))
        .unwrap();
    let mut classroom = Classroom::new(document, Arc::new(Disk), 0);
    let found = complete_in(classroom.view().analysis(), "впе", 4, 4);
    assert_eq!(found[0].text, "вперед 5");

    // The second jump would pass the border.
    let left = Press(RemoteKey::Arrow(Direction::Left));
    classroom.tools([UseRemote, RIGHT, RIGHT, left]);
    assert_eq!(classroom.written().as_deref(), Some("вперед 5\nназад 1"));
}

#[test]
fn opening_the_remote_stops_the_program() {
    let mut classroom = Classroom::with("нц 9 раз; вправо; кц");
    classroom.apply(Command::Run(RunCommand::Play));
    assert!(classroom.view().is_active());
    let view = classroom.tools([UseRemote]).view();
    assert!(!view.is_active() && view.moment().is_none());
}

#[test]
fn a_saved_program_is_one_that_kumir_reads() {
    let strict = Dialect {
        strict: true,
        ..actors::dialect()
    };
    for text in [
        "алг\nнач\nвправо\nкон\n",
        "Алг\nнач\nвывод «а»; вниз\nкон\n",
    ] {
        let saved = document(text).program_for_kumir(&Disk);
        assert!(saved.content.starts_with("использовать Робот\n") && saved.note.is_some());
        assert!(compile(Source::new("", &saved.content), strict).is_ok());
    }
    let clean = "алг\nнач\n      вывод   1\nкон\n";
    let saved = document(clean).program_for_kumir(&Disk);
    assert_eq!((&*saved.content, saved.note), (clean, None));
}

#[test]
fn a_saved_borderless_field_has_room_for_the_program() {
    let field = Field::default().without_border();
    let saved = document("нц 5 раз; влево; кц").field_for_kumir(&field, &Disk);
    assert_eq!(saved.content.robot, Point::new(8, 8));
    assert!(saved.note.unwrap().contains("по 8 клеток"));

    let saved = document("").field_for_kumir(&Field::default(), &Disk);
    assert_eq!((saved.content, saved.note), (Field::default(), None));
}
