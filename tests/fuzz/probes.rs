//! What must hold for any bytes given to each reader. The property tests and the fuzzer share
//! these.

use std::path::Path;
use std::sync::LazyLock;

use crate::actors;
use crate::actors::field::{Field, FieldFormat};
use crate::actors::painter::{Bitmap, Raster};
use crate::actors::{ActorKind, Setup};
use crate::apps::web::opened::Opened;
use crate::apps::web::pupil::SharedWork;
use crate::base::diagnostic::{Diagnostic, Rejection, SourceResult};
use crate::base::source::Source;
use crate::base::{json, limits, link};
use crate::language::answer::analyze_answer;
use crate::language::eval::Settings;
use crate::language::fixes::analyze_with_fixes;
use crate::language::library::world::Sandbox;
use crate::language::syntax::NoFiles;
use crate::language::{format, ide, template_text};
use crate::teaching::course::{Course, workbook};
use crate::teaching::files::document;
use crate::teaching::homework::answers::AnswersFile;
use crate::teaching::homework::progress::ProgressFile;
use crate::teaching::homework::stamp::Stamp;
use crate::teaching::homework::{Handout, Homework, HomeworkId, Plan};
use crate::teaching::hunt::{Game, Rules};
use crate::teaching::journal::view::TermOf;
use crate::teaching::journal::{Heap, Journal, JournalRecord};
use crate::teaching::marking::{Inbox, Marking};
use crate::teaching::task::editor::Draft;
use crate::teaching::task::pattern::{Pattern, RICH_VERSION};
use crate::teaching::task::{Case, JudgeOptions, Task, Trial};
use crate::teaching::{files, flowchart, reference};

fn source(bytes: &[u8]) -> Source {
    Source::from_bytes("файл", bytes, None)
}

fn show(message: &Diagnostic, source: &Source) {
    let forms = [
        message.human(source),
        message.short(source),
        json::text(&message.json(source)),
    ];
    assert!(forms.iter().all(|form| form.contains(message.code.name())));
}

/// The value, or else messages that can be shown.
fn accepted<T>(result: SourceResult<T>) -> Option<T> {
    let check = |refused: Box<Rejection>| {
        assert!(!refused.diagnostics.is_empty());
        for message in &refused.diagnostics {
            show(message, &refused.source);
        }
    };
    result.map_err(check).ok()
}

/// The files of all actors. Each must come back from its own text as it was.
pub fn actors(bytes: &[u8]) {
    for file in ActorKind::all().filter_map(|kind| kind.file.as_ref()) {
        let mut setup = Setup::default();
        accepted(setup.read(file, &source(bytes)));
        for actor in setup.beside_field() {
            let scene = actor.scene().expect("it has a scene");
            assert!(!scene.text(actors::scene::Size::Small).is_empty());
            assert!(scene.printed().svg().0.contains("<desc>"));
            let text = actor.file_text().expect("it has a file");
            let again = (file.read)(&Source::new("", &text)).expect("its own text is read");
            assert_eq!(again.file_text(), Some(text));
        }
    }
}

/// A PNG file, as `загрузить лист` and a pupil's copy of a task read it.
pub fn sheet(bytes: &[u8]) {
    if let Ok(bitmap) = Bitmap::read_png("файл", bytes) {
        assert_eq!(bitmap.pixels.len(), (bitmap.width * bitmap.height) as usize);
        let again = Bitmap::read_png("файл", &Raster::of(&bitmap).bitmap().png());
        assert!(again.is_ok_and(|again| again == bitmap));
    }
}

/// A file that is dropped on the page is known, or refused with a message.
pub fn dropped(bytes: &[u8]) {
    for name in ["файл", "файл.fil", "файл.task", "файл.homework"] {
        if let Opened::Refused { messages } = Opened::of(name, bytes) {
            assert!(!messages.is_empty());
        }
    }
}

pub fn program(bytes: &[u8]) {
    // The same text as an answer and as a template.
    let source = source(bytes);
    accepted(analyze_answer(&source, &source, actors::dialect(), &NoFiles).executable());

    let analysis = analyze_with_fixes(source, actors::dialect(), &NoFiles);
    let source = &analysis.source;
    for diagnostic in analysis.diagnostics() {
        show(&diagnostic, source);
    }
    assert!(
        ide::highlight(&analysis)
            .iter()
            .all(|(span, _)| source.line(*span) >= 1)
    );
    assert!(
        ide::complete_on_request(&analysis, 2, 3)
            .iter()
            .all(|completion| completion.typed < 3)
    );
    let place = source.place(2, 3);
    assert!(reference::hover(&analysis, place).is_none_or(|(span, _)| span.contains(place)));
    assert!(ide::signature_at(&analysis, place).is_none_or(|call| !call.parameters.is_empty()));
    let Some(program) = &analysis.program else {
        return;
    };

    assert!(flowchart::draw(program, None).ends_with("</svg>\n"));
    let formatted = format::format(source, actors::dialect(), &NoFiles)
        .and_then(|formatted| formatted.executable());
    let formatted = formatted.expect("a program stays one when formatted");
    assert_eq!(
        formatted.tree.algorithms.len(),
        program.tree.algorithms.len()
    );

    let mut actors = Setup::on(Field::default()).start(&program.tree.actors);
    let mut world = Sandbox::new("1 2 3\n", 10_000);
    let settings = Settings {
        max_steps: Some(2000),
        memory: limits::MEGABYTE,
        call_depth: 100,
        seed: 7,
        ..Settings::default()
    };
    if let Some(failure) = program
        .run(actors.run_config(settings, &mut world))
        .ending
        .failure()
    {
        show(&actors.explain(&failure, program), source);
    }
}

pub fn field(bytes: &[u8]) {
    let Some(field) = accepted(files::field(Path::new("файл"), bytes)) else {
        return;
    };
    assert!(field.area().contains(field.robot));
    let formats = [FieldFormat::Drawing]
        .into_iter()
        .chain(field.has_border().then_some(FieldFormat::Fil));
    for format in formats.filter(|_| field.area().size() < 2500) {
        let written = field
            .write(format)
            .expect("a field that was read fits a file");
        assert_eq!(
            Field::read(&Source::new("", &written)).as_ref(),
            Ok(&field),
            "{written}"
        );
    }
}

pub fn map(bytes: &[u8]) {
    let source = source(bytes);
    for rules in [Rules::Detective, Rules::Bonus] {
        let read = Game::read(rules, &source, 0).map_err(|error| Rejection::new(&source, *error));
        if let Some(game) = accepted(read) {
            assert_eq!(
                Game::read(rules, &Source::new("", &game.write()), 1).ok(),
                Some(game)
            );
        }
    }
}

pub fn task(bytes: &[u8]) {
    if let Some(draft) = accepted(Draft::read(source(bytes).text())) {
        draft.stage();
        draft.gallery();
        assert_eq!(draft.file_text(), source(bytes).text());
    }
    let Some(task) = accepted(Task::read(source(bytes))) else {
        return;
    };
    if let Some(sample) = accepted(task.case(&Case(vec![1, 2]))).flatten() {
        assert!(
            sample
                .field()
                .is_none_or(|field| field.area().contains(field.robot))
        );
        if let Some(solution) = task.solution() {
            let trial = Trial::run(solution, &sample, JudgeOptions::default(), None);
            assert!(sample.field().is_none() || !trial.picture().is_empty());
        }
    }
    for pattern in task.patterns().unwrap_or_default() {
        assert_eq!(pattern.check(), Ok(()));
        let written = Source::new("", &pattern.to_string());
        let again = Pattern::read(&written, RICH_VERSION, false).unwrap();
        assert_eq!(again.stretches, pattern.stretches);
        assert_eq!(again.starts, pattern.starts);
    }
    for symmetry in accepted(task.symmetries()).unwrap_or_default() {
        accepted(task.turned(symmetry));
    }
}

/// A typed answer, as a task of each kind reads it. A form must give back what it has shown.
pub fn answer(bytes: &[u8]) {
    static TASKS: LazyLock<Vec<Task>> = LazyLock::new(|| {
        let ids = ["read-01", "read-03", "read-07", "read-08", "read-09"];
        Vec::from(ids.map(|id| Task::built_in(id).unwrap().unwrap()))
    });
    let answer = source(bytes);
    for task in TASKS.iter() {
        let verdict = task.mark_typed(&answer).unwrap().unwrap();
        assert!(!verdict.reason(&answer).is_empty());
        let problem = task.problem().unwrap();
        let values = problem.values(answer.text());
        assert_eq!(problem.values(&problem.write(&values)), values);
    }
}

/// Handing out changes nothing in a homework but its id.
fn check_stamp(plan: Plan, text: &Source) {
    let id = HomeworkId::random(&mut fastrand::Rng::with_seed(0));
    let stamp = Stamp::new(&plan, "8а/дз.homework");
    let stamped = Source::new("", &stamp.put(text.text(), &id));
    let id = Some(id);
    assert_eq!(accepted(Plan::read(&stamped)), Some(Plan { id, ..plan }));
    assert_eq!(Stamp::read(&stamped), Some(stamp));
}

/// A pupil's files and links. Chance would never pass a link's checksum, so JSON is also packed.
fn carried(bytes: &[u8]) {
    if let Some(file) = AnswersFile::read(bytes) {
        assert_eq!(AnswersFile::read(file.write().as_bytes()), Some(file));
    }
    if let Some(file) = ProgressFile::read(bytes) {
        assert_eq!(ProgressFile::read(file.write().as_bytes()), Some(file));
    }
    let packed = match serde_json::from_slice::<serde_json::Value>(bytes) {
        Ok(content) => link::pack(&content),
        Err(_) => String::from_utf8_lossy(bytes).replace("#homework=", ""),
    };
    Handout::from_link(&format!("#homework={packed}"));
    SharedWork::from_link(&format!("#work={packed}"));
}

/// A homework's file, and the same bytes as a class list and as what a class has handed in: an
/// archive, a pupil's file of answers, and a file's name.
pub fn homework(bytes: &[u8]) {
    let text = source(bytes);
    if let Some(plan) = accepted(Plan::read(&text)) {
        assert!(accepted(Plan::read(&Source::new("", &plan.write()))).is_some());
        accepted(Plan::with_variants_written(&text));
        check_stamp(plan, &text);
    }
    carried(bytes);

    let mut plan = Plan::new("", &["a25".into(), "a21".into()]);
    plan.variants = 2;
    let mut with_class = plan.clone();
    if accepted(with_class.read_class(&text)).is_some() {
        assert!(
            with_class
                .class
                .iter()
                .all(|pupil| (1..=2).contains(&pupil.variant))
        );
    }
    plan.variants = 1;
    assert!(plan.read_class(&source("Иванов Иван".as_bytes())).is_ok());
    let Some(homework) = accepted(Homework::new(plan, |id| Task::built_in(id).unwrap())) else {
        return;
    };
    let mut inbox = Inbox::default();
    for name in ["Иванов.zip", "Иванов.alganswers", text.text()] {
        accepted(inbox.add(name, Ok(bytes.to_vec())));
    }
    let marking = Marking::new(
        &homework,
        inbox,
        actors::dialect(),
        None,
        JudgeOptions::default(),
    );
    assert!(marking.finish(Vec::new()).table().contains("Иванов Иван"));
}

/// A journal's file, the same lines under a sum that fits them, and any file dropped on a journal.
pub fn journal(bytes: &[u8]) {
    accepted(Journal::read("файл", bytes));
    let mut journal = Journal::default();
    let text = String::from_utf8_lossy(bytes);
    accepted(journal.merge_stored(text.lines().map(JournalRecord::of).collect()));
    accepted(journal.take(Heap {
        files: vec![("файл".into(), Some(bytes.to_vec()))],
        ..Heap::default()
    }));
    for class in journal.overview().classes {
        for homework in &class.homeworks {
            accepted(journal.register_view(&homework.id, 0));
        }
        let term = TermOf {
            class: class.id,
            from: None,
            to: None,
        };
        assert!(accepted(journal.term(&term)).is_some_and(|term| !term.csv().is_empty()));
    }
    let again = Journal::read("файл", journal.write().as_bytes());
    assert!(again.is_ok_and(|again| again.revision() == journal.revision()));
}

/// A course, its zip, a packed one, a template, a workbook, or the markup inside a document.
pub fn course(bytes: &[u8]) {
    let source = source(bytes);
    let found = |names: &[&str]| {
        let file = |name: &&str| files::File {
            name: name.to_string(),
            bytes: bytes.into(),
        };
        accepted(Course::find(names.iter().map(file).collect())).unwrap_or_default()
    };
    let mut courses = found(&["к.kurs.xml", "t.kum", "d.html", "a.png"]);
    courses.extend(found(&["к.zip"]));
    courses.extend(accepted(Course::unpack(&source)));
    for course in &courses {
        accepted(Course::unpack(&Source::new("", &course.pack())));
        for exercise in course.exercises().take(5) {
            course.problems(exercise);
            let task = Task::read(Source::new("", &course.task_text(exercise))).unwrap();
            accepted(task.analyze(&source.rewritten(&task.starter), actors::dialect()));
        }
    }
    accepted(crate::teaching::course::read_task(source.clone()));

    let shown = template_text::for_editor(source.text(), actors::dialect());
    assert!(template_text::Protected::of(&shown, source.text()).are_in(&shown));
    template_text::for_kumir(&shown, source.text());

    if let Some(read) = accepted(workbook::Workbook::read(&source)) {
        accepted(workbook::Workbook::read(&source.rewritten(&read.write())));
    }
    for program in accepted(workbook::programs(&source))
        .unwrap_or_default()
        .values()
    {
        accepted(analyze_answer(program, program, actors::dialect(), &NoFiles).executable());
    }
    accepted(document::read("файл", bytes));
    for format in [
        document::DocumentFormat::Word,
        document::DocumentFormat::OpenDocument,
    ] {
        accepted(format.text(&source, Some(&source)));
    }
}
