use super::example::Demonstration;
use super::*;
use crate::actors;
use crate::base::diagnostic::Code;
use crate::base::source::{Source, Span};
use crate::language::analyze::{Analysis, analyze};
use crate::language::ide::{self, CARET};
use crate::language::syntax::NoFiles;
use crate::language::syntax::token::KEYWORDS;

fn run(example: &Example, seed: u64) -> Demonstration {
    let input = example.input.as_deref().unwrap_or_default();
    example.run(input, seed).unwrap()
}

fn codes(shown: &Demonstration) -> Vec<&'static str> {
    Vec::from_iter(shown.messages.iter().map(|message| message.code.name()))
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

#[test]
fn every_file_is_read() {
    for text in sections::FILES {
        toml::from_str::<sections::SectionFile>(text).unwrap();
    }
}

#[test]
fn every_keyword_sign_actor_builtin_and_code_has_one_entry() {
    let keywords = KEYWORDS.iter().map(|&(spelling, _)| spelling);
    let signs = ":= + - * / ** = <> < > <= >= | ;".split(' ');
    let actors = actors::dialect().actors.iter().map(|actor| actor.name);
    let codes = Code::ALL.iter().map(|code| code.name());
    for name in keywords.chain(signs).chain(actors).chain(codes) {
        assert_eq!(named(name).len(), 1, "{name}");
    }
    for module in sections::modules() {
        for builtin in module.builtins {
            assert!(of_builtin(module, builtin).is_some(), "{}", builtin.name);
        }
    }
}

#[test]
fn every_entry_is_whole_and_is_found_by_its_title() {
    for own in entries() {
        let id = &own.id;
        assert!(std::ptr::eq(entry(id).unwrap(), own), "{id} stands twice");
        assert!(own.summary.ends_with('.'), "{id}");
        assert_eq!(own.related().count(), own.see.len(), "{id}");
        assert!(own.related().all(|other| other.id != *id), "{id}");
        assert!(named(&own.title).iter().any(|one| one.id == *id), "{id}");
    }
}

#[test]
fn every_example_runs_without_a_message_and_prints_what_its_entry_shows() {
    for entry in entries().filter(|entry| !entry.is_message) {
        let example = &entry.examples[0];
        let shown = run(example, 1);
        assert_eq!(codes(&shown), [""; 0], "{}", entry.id);
        assert!(shown.analysis.repairs.is_empty(), "{}", entry.id);
        let is_random = shown.printed != run(example, 2).printed;
        let expected = lines(if is_random { "" } else { &shown.printed });
        let output = example.output.as_deref().unwrap_or_default();
        assert_eq!(lines(output), expected, "{}", entry.id);

        let is_used = |builtin: &&Builtin| example.program.contains(builtin.stem());
        let builtins = &entry.builtins;
        assert!(builtins.is_empty() || builtins.iter().any(is_used));
    }
}

#[test]
fn a_wrong_example_gives_its_message_and_a_right_one_gives_none() {
    let mut faults = Vec::new();
    for entry in entries().filter(|entry| entry.is_message) {
        let [wrong, right] = &entry.examples[..] else {
            panic!("{} needs two examples", entry.id);
        };
        if wrong.is_runnable() && !codes(&run(wrong, 1)).contains(&&*entry.id) {
            faults.push((&entry.id, codes(&run(wrong, 1))));
        }
        if right.is_runnable() && !run(right, 1).messages.is_empty() {
            faults.push((&entry.id, codes(&run(right, 1))));
        }
    }
    assert_eq!(faults, []);
}

#[test]
fn arguments_are_told_by_their_names() {
    let told = |name| named(name)[0].arguments();
    assert_eq!(
        told("удалить"),
        [
            "строка — ваша величина типа лит: она изменится",
            "начало, сколько — целые числа"
        ]
    );
    assert_eq!(
        told("abs"),
        [
            "abs: x — любое число; ответ — вещественное число",
            "iabs: x — целое число; ответ — целое число"
        ]
    );
}

#[test]
fn a_childs_words_find_their_entry_first() {
    let questions = [
        ("цикл", "нц … кц"),
        ("циклы", "нц … кц"),
        ("wbrk", "нц … кц"),
        ("  НЦ   пока ", "нц пока"),
        ("while", "нц пока"),
        ("whlie", "нц пока"),
        ("цикл пока", "нц пока"),
        ("цикл для", "нц для"),
        ("повторить 5 раз", "нц … раз"),
        ("массив", "таблица"),
        ("масив", "таблица"),
        ("массивы", "таблица"),
        ("что такое переменная?", "величина"),
        ("остаток", "mod"),
        ("астаток", "mod"),
        ("как найти остаток от деления", "mod"),
        ("четное число", "mod"),
        ("%", "mod"),
        ("случайное", "irand, irnd"),
        ("случайные числа", "irand, irnd"),
        ("длина строки", "длин"),
        ("корень", "sqrt"),
        ("округлить число", "int"),
        ("не равно", "сравнение"),
        (":=", "присваивание"),
        ("закр", "закрасить"),
        ("чертёжник", "Чертежник"),
        ("черепаха вправо", "вправо, влево"),
        ("нарисовать круг", "окружность"),
        ("Цел", "Цел, Вещ, Лог"),
        ("цел", "цел"),
        ("E33", "E33"),
        ("е33", "E33"),
        ("r1", "R01"),
        ("ошибка E10", "E10"),
        ("робот разбился", "R01"),
        ("деление на ноль", "R05"),
    ];
    let mut misses = Vec::new();
    for (query, expected) in questions {
        let found = search(query);
        if found
            .first()
            .is_none_or(|first| first.title != expected && first.id != expected)
        {
            let titles = Vec::from_iter(found.iter().take(4).map(|entry| &entry.title));
            misses.push(format!("{query}: {titles:?}"));
        }
    }
    assert_eq!(misses, [""; 0]);
    for nonsense in ["", "   ", "ъъъъъъ", &"жщ".repeat(100_000)] {
        assert!(search(nonsense).is_empty());
    }
}

/// The text has a caret at the place.
fn analysed(text: &str) -> (Analysis, Span) {
    let at = text.find(CARET).unwrap();
    let source = Source::new("", &text.replace(CARET, ""));
    let analysis = analyze(source, actors::dialect(), &NoFiles);
    (analysis, Span::new(at, at))
}

#[test]
fn a_word_leads_to_the_entry_of_its_command() {
    let places = [
        ("‸нц пока да\nкц", "Циклы: нц пока"),
        ("нц 3 раз\nнц пока да\nкц\nкц‸", "Циклы: нц … раз"),
        ("н‸ц\nкц", "Циклы: нц … кц"),
        ("нц\nкц п‸ри да", "Циклы: кц при"),
        ("выбор\nп‸ри да: стоп\nвсе", "Условия: выбор"),
        ("выбор\nпри да: стоп\nин‸аче стоп\nвсе", "Условия: выбор"),
        ("если да то стоп вс‸е", "Условия: если"),
        ("Ес‸ли да то стоп все", "Условия: если"),
        ("вывод mod‸(7, 2)", "Числа: mod"),
        ("вывод 7 ‸** 2", "Числа: степень"),
        ("вывод справа н‸е свободно", "Робот: … свободно"),
        ("целтаб т[1:2]\nт‸[1] := 0", "Таблицы: таблица"),
        ("вправо‸", "Робот: вверх, вниз, влево, вправо"),
        ("whi‸le", "ищем while"),
        ("вывод \"ес‸ли\"", ""),
        ("| ес‸ли", ""),
        ("‸", ""),
    ];
    let topic = |text: &str| {
        let (analysis, place) = analysed(text);
        match topic_at(&analysis, place) {
            Some(Topic::Entry(entry)) => entry.id.clone(),
            Some(Topic::Search(words)) => format!("ищем {words}"),
            None => String::new(),
        }
    };
    let found =
        places.map(|(commands, _)| (commands, topic(&format!("алг\nнач\n{commands}\nкон"))));
    assert_eq!(
        found,
        places.map(|(commands, id)| (commands, id.to_owned()))
    );

    let turtle = "использовать Черепаха\nалг\nнач\nвп‸раво(90)\nкон";
    assert_eq!(topic(turtle), "Черепаха: вправо, влево");
    assert_eq!(topic("использовать Водо‸лей"), "Водолей: Водолей");
}

#[test]
fn an_open_call_tells_which_argument_is_typed() {
    let active = |call: &str| {
        let own = "алг дом(цел ширина, рез лит т)\nнач\nкон";
        let (analysis, place) = analysed(&format!("алг\nнач\n{call}\nкон\n{own}"));
        let signature = ide::signature_at(&analysis, place)?;
        signature.parameters.get(signature.active).cloned()
    };
    assert_eq!(active("вывод mod(‸").unwrap(), "делимое");
    assert_eq!(active("вывод mod(div(9, 2), (1 + ‸").unwrap(), "делитель");
    assert_eq!(active("вывод mod(т[1, ‸").unwrap(), "делимое");
    assert_eq!(active("дом(3, ‸)").unwrap(), "рез лит т");
    assert_eq!(active("вывод mod(7, 2)‸"), None);
}
