//! Random well-typed programs that always end, written as untidily as we accept.

const DEEPEST: usize = 4;

/// A hole is `‹x›`; each has its fillings, the plainest first.
fn fillings(hole: char) -> &'static [&'static str] {
    match hole {
        'i' => &[
            "а",
            "б",
            "3",
            "007",
            "число шагов",
            "‹i›+‹i›",
            "‹i› - ‹i›",
            "‹i›*-2",
            "(‹i›)",
            "mod(‹i›,5)",
            "div(‹i›, б)",
            "т[1+mod(‹i›,3)]",
            "м[1][mod(‹i›,2)]",
            "длин(‹t›)",
            "вдвое(‹i›)",
            "irand(1,9)",
            "int(‹r›)",
            "imax(‹i›,‹i›)",
        ],
        'r' => &[
            "х",
            "0.5",
            "‹i›/4",
            "‹r›*‹r›",
            "‹r› – ‹i›",
            "sqrt(abs(‹r›))",
            "(‹r›)**2",
        ],
        'b' => &[
            "л",
            "да",
            "справа не свободно",
            "Клетка чистая",
            "‹i›<‹i›",
            "‹i› <= ‹i› < ‹r›",
            "‹t›=‹t›",
            "не (‹b›)",
            "‹b› и ‹b›",
            "‹b› ИЛИ ‹b›",
        ],
        't' => &[
            "с",
            "'ёж'",
            "«я»",
            "‹t›+‹t›",
            "с[1:1]",
            "с+с[1]",
            "цел_в_лит(‹i›)",
        ],
        'c' => &[
            "закрасить",
            "вывод а, нс",
            "вниз",
            "вправо()",
            "а:=‹i›",
            "число шагов := ‹i›",
            "х:=‹r›",
            "л := ‹b›",
            "с:=‹t›",
            "с[1]:='ы'",
            "т[2]:=‹i›",
            "вывод ‹i›:4,‹r›,‹b›,‹t›",
            "обмен(а,б)",
            "утв ‹b› или а<99",
            "вывод сумма(т) | итог\n",
            "если ‹b› то ‹c› все вниз",
            "Если ‹b›\nто ‹c›\nиначе ‹c›; ‹c›\nВсе",
            "выбор при ‹b›: ‹c›; при ‹b›: ‹c› иначе ‹c› все",
            "нц 3 раза ‹c›\n\n\n‹c›\nкц",
            "нц для б от 1 до 4 шаг 2; ‹c›\nкц при ‹b›",
            "нцпока справа свободно\nвправо;‹c› кц",
            "нц 2 раз если ‹b› то выход все; ‹c› кц",
        ],
        _ => &[],
    }
}

fn fill(template: &str, depth: usize, random: &mut fastrand::Rng) -> String {
    let mut parts = template.split(['‹', '›']);
    let mut text = parts.next().unwrap_or_default().to_owned();
    while let (Some(hole), Some(after)) = (parts.next(), parts.next()) {
        let all = fillings(hole.chars().next().unwrap());
        let filling = all[random.usize(..if depth < DEEPEST { all.len() } else { 2 })];
        text.extend([&fill(filling, depth + 1, random), after]);
    }
    text
}

pub fn generate(seed: u64) -> String {
    // An algorithm that is called and calls others is built flat.
    let caller = ["", "алг старт нач главный кон\n"][(seed % 2) as usize];
    let template = format!(
        "цел а=1, б=2\nцелтаб т[1:3]={{4,5,6}}\n{caller}Алг главный нач\nцел число шагов = а+б; \
         вещ х=1.5, лог л=нет, лит с='слово'\nцел таб м[1:1,0:1]={{{{7,8}}}}\n{}Кон\nалг цел \
         вдвое(цел н)\nнадо знач=2*н\nнач знач:=н+н\nкон\nалг обмен(арг рез цел п, в)\nнач\nесли \
         п<>в то цел з=п; п:=в; в:=з все\nкон\nалг цел сумма(целтаб к[1:2])\nнач\nт[1]:=0; \
         знач:=к[1]+к[2]\nкон",
        "‹c›\n".repeat(6)
    );
    fill(&template, 0, &mut fastrand::Rng::with_seed(seed))
}
