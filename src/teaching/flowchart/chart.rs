//! The layout of each construct of the language.

use super::column::{CLEARANCE, Column, End, STEP};
use super::figure::{Bounds, Figure, Shape, text_width};
use super::tally::{Counts, Tally};
use crate::base::source::{Source, Span};
use crate::language::eval::Executable;
use crate::language::sema::ir::{
    Algorithm, Arm, Assertion, Call, Callee, Expr, Loop, LoopHead, Otherwise, Statement,
    StatementKind, Tree,
};

/// A chart for the introduction, if it has commands, and one for each algorithm.
pub fn all(program: &Executable, tally: Option<&Tally>) -> Vec<Column> {
    let tree = &program.tree;
    let mut chart = Chart {
        tree,
        source: &program.source,
        tally,
        exits: Vec::new(),
        connectors: 0,
    };
    let is_shown = |span| !program.source.is_hidden(span);
    // The teacher's commands are lowered after the pupil's, but for those in modules.
    let mut parts = tree
        .introduction
        .split(|statement| !is_shown(statement.span));
    let introduction = parts.find(|part| !part.is_empty()).unwrap_or_default();
    let has_introduction = introduction
        .iter()
        .any(|statement| !matches!(statement.kind, StatementKind::Clear(_)));
    let mut charts = Vec::from_iter(
        has_introduction.then(|| chart.introduction(introduction, !tree.algorithms.is_empty())),
    );
    charts.extend(
        tree.algorithms
            .iter()
            .filter(|algorithm| is_shown(algorithm.span))
            .map(|algorithm| chart.algorithm(algorithm)),
    );
    charts
}

struct Chart<'a> {
    tree: &'a Tree,
    source: &'a Source,
    tally: Option<&'a Tally>,
    /// For each loop and algorithm being drawn: its connector's number and traffic, once it has a
    /// `выход`.
    exits: Vec<Option<(usize, u64)>>,
    connectors: usize,
}

/// Room for a label on a level line.
fn stub(label: &str) -> i32 {
    text_width(label) + CLEARANCE
}

impl Chart<'_> {
    fn counts(&self, span: Span) -> Counts {
        self.tally.map(|tally| tally.at(span)).unwrap_or_default()
    }

    fn label(&self, word: &str, times: u64) -> String {
        if self.tally.is_some() {
            format!("{word} ×{times}").trim_start().into()
        } else {
            word.into()
        }
    }

    fn go_on(&self, column: &mut Column, word: &str, flow: Option<u64>) {
        column.flow = flow;
        column.label = flow
            .map(|times| self.label(word, times))
            .unwrap_or_default();
    }

    fn introduction(&mut self, block: &[Statement], has_algorithms: bool) -> Column {
        let mut column = self.opening(
            if has_algorithms {
                "вступление"
            } else {
                "нач"
            },
            Span::default(),
            1,
        );
        self.leavable(&mut column, |chart, column| chart.block(column, block));
        column.put(Shape::Oval, "кон");
        column
    }

    fn opening(&self, title: &str, header: Span, calls: u64) -> Column {
        let mut column = Column::default();
        column.put_step(Shape::Oval, title, header);
        self.go_on(&mut column, "", Some(calls));
        column
    }

    fn algorithm(&mut self, algorithm: &Algorithm) -> Column {
        let mut column = self.opening(
            self.source.slice(algorithm.span),
            algorithm.span,
            self.counts(algorithm.span).calls,
        );
        for given in &algorithm.given {
            self.assertion(&mut column, "дано", given);
        }
        self.leavable(&mut column, |chart, column| {
            chart.block(column, &algorithm.body)
        });
        for goal in &algorithm.goal {
            self.assertion(&mut column, "надо", goal);
        }
        column.put_step(Shape::Oval, "кон", algorithm.end);
        column
    }

    /// Draws what `выход` leaves, and after it the connector where that leads.
    fn leavable(&mut self, column: &mut Column, draw: impl FnOnce(&mut Self, &mut Column)) {
        self.exits.push(None);
        draw(self, column);
        let Some((number, times)) = self.exits.pop().flatten() else {
            return;
        };
        column.descend(STEP + CLEARANCE, false);
        let at = (0, column.bottom);
        let label = self.label("", times);
        let from = column.put_beside(
            at,
            stub(&label) + CLEARANCE,
            Figure::new(Shape::Connector, &number.to_string()),
        );
        column.wire(&[from, at], label, true);
        column.flow = Some(column.flow.unwrap_or(0) + times);
        column.descend(CLEARANCE, false);
        self.go_on(column, "", column.flow);
    }

    fn block(&mut self, column: &mut Column, block: &[Statement]) {
        for statement in block {
            let span = statement.span;
            let counts = self.counts(statement.span);
            let shape = match &statement.kind {
                StatementKind::Clear(_) => continue,
                StatementKind::Assert(assertion) => {
                    self.assertion(column, "утв", assertion);
                    continue;
                }
                StatementKind::Branch {
                    arms, otherwise, ..
                } => {
                    let flow = self.branch(column, arms, otherwise.as_ref());
                    self.go_on(column, "", flow);
                    continue;
                }
                StatementKind::Loop(repeated) => {
                    self.leavable(column, |chart, column| {
                        chart.repetition(column, repeated, span)
                    });
                    continue;
                }
                StatementKind::Exit | StatementKind::Stop => {
                    let (shape, text) = if matches!(statement.kind, StatementKind::Exit) {
                        (Shape::Connector, self.exit(counts.begun))
                    } else {
                        (Shape::Oval, "стоп".into())
                    };
                    column.put_step(shape, &text, span);
                    column.flow = None;
                    continue;
                }
                StatementKind::Call(Call {
                    callee: Callee::Algorithm(_),
                    ..
                }) => Shape::Call,
                StatementKind::Input { .. } | StatementKind::Output { .. } => Shape::Parallelogram,
                _ => Shape::Box,
            };
            column.put_step(shape, &self.words(statement), span);
            self.go_on(column, "", Some(counts.begun.saturating_sub(counts.broken)));
        }
    }

    /// A declaration's type stands apart from each of its names.
    fn words(&self, statement: &Statement) -> String {
        let written = self.source.slice(statement.span);
        match &statement.kind {
            StatementKind::CreateTable { table, .. } => {
                format!("{} таб {written}", self.tree.variable(*table).kind)
            }
            StatementKind::Assign { value, .. } if !written.contains(":=") => {
                format!("{} {written}", value.kind)
            }
            _ => written.into(),
        }
    }

    /// The words on the connector of one more `выход`.
    fn exit(&mut self, times: u64) -> String {
        let Some(exit) = self.exits.last_mut() else {
            return String::new();
        };
        self.connectors += usize::from(exit.is_none());
        let (number, total) = exit.get_or_insert((self.connectors, 0));
        *total += times;
        format!("выход → {number}")
    }

    fn assertion(&self, column: &mut Column, keyword: &str, assertion: &Assertion) {
        let Some((first, last)) = assertion
            .conditions
            .first()
            .zip(assertion.conditions.last())
        else {
            if let Some(comment) = &assertion.comment {
                column.put(Shape::Remark, &format!("{keyword}: {comment}"));
                self.go_on(column, "", column.flow);
            }
            return;
        };
        let diamond = column.put_step(
            Shape::Diamond,
            &format!("{keyword} {}", self.source.slice(first.span.to(last.span))),
            assertion.span,
        );
        let counts = self.counts(assertion.span);
        let from = (diamond.right, diamond.middle());
        let label = self.label("нет", counts.no);
        let to = column.put_beside(from, stub(&label), Figure::new(Shape::Oval, "отказ"));
        column.wire(&[from, to], label, true);
        self.go_on(column, "да", Some(counts.yes));
    }

    fn question(&self, column: &mut Column, condition: &Expr, clause: Span) -> Bounds {
        column.put_step(Shape::Diamond, self.source.slice(condition.span), clause)
    }

    /// A block that begins with a line with this label.
    fn body(&mut self, block: &[Statement], times: u64, label: String) -> Column {
        let mut body = Column {
            label,
            ..Column::entered(times)
        };
        self.block(&mut body, block);
        body
    }

    /// Leads the other answer of a question around a body that hangs under it.
    fn bypass(
        &self,
        column: &mut Column,
        question: Bounds,
        body: &Column,
        word: &str,
        times: u64,
    ) -> End {
        let label = self.label(word, times);
        let y = question.middle();
        let x = (question.right + stub(&label)).max(body.right + CLEARANCE);
        column.wire(&[(question.right, y), (x, y)], label, false);
        End { x, y, times }
    }

    /// Gives the flow after it.
    fn branch(
        &mut self,
        column: &mut Column,
        arms: &[Arm],
        otherwise: Option<&Otherwise>,
    ) -> Option<u64> {
        let [arm] = arms else {
            return self.choice(column, arms, otherwise);
        };
        let diamond = self.question(column, &arm.condition, arm.span);
        let Counts { yes, no, .. } = self.counts(arm.span);
        let Some(otherwise) = otherwise else {
            let body = self.body(&arm.body, yes, self.label("да", yes)).closed();
            let ends = [
                Some(self.bypass(column, diamond, &body, "нет", no)),
                column.absorb(body, 0, diamond.bottom),
            ];
            return column.join(ends.into_iter().flatten());
        };
        let ends = [(&arm.body, "да", yes, -1), (&otherwise.body, "нет", no, 1)].map(
            |(block, word, times, side)| {
                let body = self.body(block, times, String::new()).closed();
                let label = self.label(word, times);
                let inner_half = if side < 0 { body.right } else { -body.left };
                let x = side * (diamond.right + stub(&label)).max(inner_half + CLEARANCE / 2);
                let top = diamond.bottom - STEP / 2;
                column.wire(
                    &[
                        (side * diamond.right, diamond.middle()),
                        (x, diamond.middle()),
                        (x, top),
                    ],
                    label,
                    false,
                );
                column.absorb(body, x, top)
            },
        );
        column.join(ends.into_iter().flatten())
    }

    /// The questions stand under one another, each with its body to the right.
    fn choice(
        &mut self,
        column: &mut Column,
        arms: &[Arm],
        otherwise: Option<&Otherwise>,
    ) -> Option<u64> {
        let mut ladder = Column {
            flow: column.flow,
            label: std::mem::take(&mut column.label),
            ..Column::default()
        };
        let mut ends = Vec::new();
        for arm in arms {
            let diamond = self.question(&mut ladder, &arm.condition, arm.span);
            let Counts { yes, no, .. } = self.counts(arm.span);
            let body = self.body(&arm.body, yes, String::new()).closed();
            let label = self.label("да", yes);
            let x = diamond.right.max(stub(&self.label("нет", no)))
                + (CLEARANCE - body.left).max(stub(&label));
            let y = diamond.middle();
            ladder.wire(&[(diamond.right, y), (x, y)], label, false);
            ends.extend(ladder.absorb(body, x, y));
            let length = (ladder.bottom - diamond.bottom).max(CLEARANCE);
            ladder.bottom = diamond.bottom;
            self.go_on(&mut ladder, "нет", Some(no));
            ladder.descend(length, false);
        }
        if let Some(otherwise) = &otherwise {
            self.block(&mut ladder, &otherwise.body);
        }
        let mut ladder = ladder.closed();
        let x = ladder.right + CLEARANCE;
        for end in &mut ends {
            ladder.wire(&[(end.x, end.y), (x, end.y)], String::new(), true);
            end.x = x;
        }
        let flow = ladder.join(ends.into_iter().chain(ladder.flow.map(|times| End {
            x: 0,
            y: ladder.bottom,
            times,
        })));
        column.absorb(ladder, 0, column.bottom);
        flow
    }

    fn repetition(&mut self, column: &mut Column, repeated: &Loop, span: Span) {
        let counts = self.counts(span);
        let entered = column.flow.unwrap_or(0);
        column.descend(STEP * 3 / 4, false);
        let mut circle = Column::entered(entered);
        let (head, words) = match &repeated.head {
            LoopHead::Plain => (None, ["", ""]),
            LoopHead::While(condition) => (
                Some(self.question(&mut circle, condition, span)),
                ["да", "нет"],
            ),
            _ => (
                Some(circle.put_step(Shape::Hexagon, self.source.slice(span), span)),
                ["", "конец"],
            ),
        };
        let mut body = self.body(
            &repeated.body,
            counts.passes,
            self.label(words[0], counts.passes),
        );
        let (mut way_back, label, returns) = match &repeated.until {
            Some(until) => {
                let diamond = self.question(&mut body, until, repeated.end);
                let Counts { yes, no, .. } = self.counts(repeated.end);
                self.go_on(&mut body, "да", Some(yes));
                body = body.closed();
                (
                    vec![(diamond.left, circle.bottom + diamond.middle())],
                    self.label("нет", no),
                    Some(no),
                )
            }
            None => {
                body = body.closed();
                (
                    vec![(0, circle.bottom + body.bottom)],
                    String::new(),
                    body.flow.take(),
                )
            }
        };
        let left = if let LoopHead::While(_) = repeated.head {
            counts.no
        } else {
            (entered + returns.unwrap_or(0)).saturating_sub(counts.passes)
        };
        let ends = [
            head.map(|head| self.bypass(&mut circle, head, &body, words[1], left)),
            circle.absorb(body, 0, circle.bottom),
        ];
        let (from, y) = way_back[0];
        let x = (circle.left - CLEARANCE).min(from - stub(&label));
        way_back.extend([(x, y), (x, 0), (0, 0)]);
        if returns.is_some() {
            circle.wire(&way_back, label.clone(), true);
        }
        circle.bottom += CLEARANCE;
        let flow = circle.join(ends.into_iter().flatten());
        column.absorb(circle, 0, column.bottom);
        self.go_on(column, "", flow);
    }
}
