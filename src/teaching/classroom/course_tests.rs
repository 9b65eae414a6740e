use super::running_tests::App;
use super::*;
use crate::actors::field::Field;
use crate::teaching::course::pack_program;
use crate::teaching::course::tests::{course_of, shipped_course};
use crate::teaching::flowchart;
use crate::teaching::task::Task;

/// The commands go into the starter's blank line.
fn solving(task: Task, commands: &str) -> App {
    let text = task
        .starter
        .replacen("\n  \n", &format!("\n{commands}\n"), 1);
    let mut document = Document::new(Source::new("ответ", &text));
    let sample = task.example().unwrap();
    document.set_task(task, sample);
    App::new(document)
}

fn shipped(id: &str, commands: &str) -> App {
    let course = shipped_course();
    solving(course.task(course.exercise(id).unwrap()), commands)
}

/// `/` ends a line, `!` protects it and `?` hides it.
fn own(template: &str, commands: &str) -> App {
    let marked = template
        .replace('!', "|@protected")
        .replace('?', "|@hidden");
    let course = course_of(&marked.replace('/', "\n"), "", &[("курс/число.txt", "10")]);
    solving(course.task(&course.outline[0]), commands)
}

impl App {
    fn status_after_run(&mut self) -> String {
        self.run(RunCommand::Play);
        self.play_on().status()
    }

    fn checked(&mut self) -> Box<Outcome> {
        self.classroom.take_reactions();
        self.apply(Command::Verify);
        match self.classroom.take_reactions().pop() {
            Some(Reaction::Verified(outcome)) => outcome,
            _ => panic!("no verdict"),
        }
    }
}

const SECRETS: &str = "цел тайна = 5?/алг цел главный!/нач!/знач := ф(2)!/кон!/алг цел ф(цел х)!/нач!//кон!/\
    алг цел помощник(цел тайный)?/нач?/знач := div(тайна, тайный)?/кон?/|#%%/\
    алг цел @тестирование/нач/цел тайный = 3/знач := главный + тайный/кон";

#[test]
fn a_run_gets_the_checkers_data_and_its_words() {
    let status = shipped("2", "знач := 9").status_after_run();
    assert_eq!(status, "Неверно: неверный ответ для таблицы -8, -5, -2");
    let right = shipped("1", "знач := х + х").status_after_run();
    assert_eq!(right, "На этом тесте верно");
}

#[test]
fn a_check_opens_the_field_that_failed() {
    let mut app = shipped("3", "вправо; вправо; вправо");
    assert_eq!(app.status_after_run(), "На этом поле верно");
    assert_eq!(app.checked().verdict.mark(), Some(3));
    assert_eq!(app.classroom.document().field().unwrap().area().width(), 9);
}

#[test]
fn the_hints_lead_to_the_line_to_mend() {
    let hints = shipped("1", "знач := х * 3").all_hints();
    assert_eq!(hints[2].lines, [3]);
    assert!(hints[3].edited.as_ref().unwrap().contains("знач := х * 2"));
    // Only a protected line could mend this one.
    let template = "алг цел ф!/нач!/знач := 9!//кон!/|#%%/алг цел @тестирование/нач/знач := ф/кон";
    let hints = own(template, "").all_hints();
    assert!(hints.iter().all(|hint| hint.edited.is_none()));
}

#[test]
fn the_debugger_and_the_flowchart_show_nothing_hidden() {
    let mut app = own(SECRETS, "знач := помощник(х)");
    let mut lines = Vec::new();
    loop {
        let moment = app.run(RunCommand::StepInto);
        let shown = format!("{:?} {:?}", moment.frames, moment.dialogue);
        assert!(!shown.contains("тайн") && !shown.contains('@'), "{shown}");
        assert!(!moment.notes.contains_key(&1));
        if moment.state.is_final() {
            break;
        }
        lines.push(moment.line);
    }
    assert_eq!(lines, [3, 7, 8, 4]);
    let analysis = app.classroom.view().analysis();
    let chart = flowchart::draw(analysis.program.as_ref().unwrap(), None);
    assert!(chart.contains("главный") && !chart.contains("тайн") && !chart.contains('@'));
    assert!(
        analysis
            .symbols
            .iter()
            .all(|symbol| !symbol.name.contains("тайн"))
    );
}

#[test]
fn a_failure_shows_no_hidden_line() {
    for commands in ["знач := помощник(0)", "знач := div(х, 0)"] {
        let mut app = own(SECRETS, commands);
        assert_eq!(app.status_after_run(), "Ошибка");
        let view = app.classroom.view();
        let failure = view.failure().unwrap();
        assert_eq!(view.analysis().source.line(failure.span.unwrap()), 7);
        let told = format!("{failure:?}");
        assert!(
            !told.contains("тайн") && !told.contains("тестирование"),
            "{told}"
        );
    }
}

#[test]
fn formatting_and_saving_keep_the_templates_lines() {
    let mut app = own(
        "алг цел ф!/нач!/цел а=1!//кон!/|#%%/алг цел @тестирование/нач/знач := ф/кон",
        "знач:=а+9",
    );
    app.apply(Command::Format);
    let Some(Reaction::ReplaceText(text)) = app.classroom.take_reactions().pop() else {
        panic!("not formatted");
    };
    assert_eq!(text, "алг цел ф\nнач\n  цел а=1\n  знач := а + 9\nкон\n");
    let saved = app
        .classroom
        .document()
        .program_for_kumir(&*app.classroom.files);
    assert!(
        saved
            .content
            .contains("цел а=1|@protected\nзнач:=а+9\nкон|@protected\n|#%%\n")
    );
}

#[test]
fn a_run_reads_the_courses_files() {
    let template =
        "алг цел ф(лит имя)!/нач!//кон!/|#%%/алг цел @тестирование/нач/знач := ф('число.txt')/кон";
    let reading = "файл д; д := открыть на чтение(имя); ввод д, знач; закрыть(д)";
    assert_eq!(
        own(template, reading).status_after_run(),
        "На этом тесте верно"
    );
}

#[test]
fn a_broken_checker_lets_the_program_run_and_is_not_shown() {
    let mut app = own(
        "алг ф!/нач!//кон!/|#%%/алг цел @тестирование/нач/тайна + /кон",
        "вывод 1",
    );
    assert_eq!(app.run(RunCommand::StepInto).line, 3);
    app.apply(Command::Verify);
    let Some(Reaction::Refusal(refusal)) = app.classroom.take_reactions().pop() else {
        panic!("no refusal");
    };
    assert_eq!(refusal.diagnostics.len(), 1);
    assert!(refusal.diagnostics[0].message.contains("ошибка в курсе"));
}

#[test]
fn a_lone_program_is_checked_on_the_persons_field() {
    let text = crate::teaching::shipped::text("course/robot/wall.kum").unwrap();
    let files = Arc::new(crate::apps::os::disk::Disk);
    let packed = pack_program(&Source::new("стена.kum", text), files).unwrap();
    let mut app = solving(Task::read(Source::new("", &packed)).unwrap(), "вправо");
    assert_eq!(app.status_after_run(), "Неверно: Робот не дошёл до стены");
    let short = Field::read(&Source::new("", "2 1\n0 0\n")).unwrap();
    app.apply(Command::Tool(ToolCommand::ReplaceField(short)));
    assert_eq!(app.checked().verdict.mark(), Some(10));
}
