//! Makes a sample's field, input and actors from the numbers that it draws.

use std::sync::Arc;

use super::generator::Generator;
use super::pattern::{Choice, Pattern};
use crate::actors::Setup;
use crate::actors::builder::Dice;
use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::language::eval::Executable;
use crate::teaching::task::judge::output::ModelReader;
use crate::teaching::task::judge::{drawing, sheet};
use crate::teaching::task::{
    Case, Expected, FieldGoal, JudgeOptions, Key, Sample, Task, TaskError, Trial,
};

/// The inputs that a statement shows.
pub const SHOWN_INPUTS: usize = 3;

#[derive(Default)]
pub struct Recipe {
    /// A course gives its samples whole.
    pub ready: Vec<Sample>,
    pub patterns: Vec<Pattern>,
    pub generator: Option<Generator>,
    pub inputs: Vec<String>,
    pub setups: Vec<Setup>,
}

/// What a recipe gives, before the task says what is expected.
#[derive(Default)]
struct Made {
    field: Option<FieldGoal>,
    sample: Sample,
}

/// An index into a list, with no draw where there is no choice.
fn choose(count: usize, dice: &mut Dice) -> usize {
    match count {
        0 | 1 => 0,
        _ => dice.choose(0, count as u32 - 1) as usize,
    }
}

impl Recipe {
    /// The listed inputs that stand beside a generator. Each is named by its number alone.
    pub fn examples(&self) -> usize {
        self.generator.as_ref().map_or(0, |_| self.inputs.len())
    }

    fn pattern(&self, dice: &mut Dice) -> Option<&Pattern> {
        if self.patterns.len() < 2 {
            return self.patterns.first();
        }
        let lengths: Vec<_> = self.patterns.iter().map(Pattern::lengths).collect();
        self.patterns.get(dice.choose_drawing(&lengths) as usize)
    }

    /// What a run starts from, with no goal.
    pub fn setup(&self, dice: &mut Dice) -> SourceResult<Option<Setup>> {
        let setup = |Made { field, mut sample }| {
            if let Some(goal) = field {
                sample.set_field(goal);
            }
            sample.setup
        };
        Ok(self.make(dice)?.map(setup))
    }

    fn make(&self, dice: &mut Dice) -> SourceResult<Option<Made>> {
        let mut made = Made::default();
        if let Some(sample) = self.ready.get(choose(self.ready.len(), dice)) {
            made.sample = sample.clone();
            made.sample.draws = dice.draws[..].into();
            return Ok(Some(made));
        }
        let input = match &self.generator {
            None => Some(choose(self.inputs.len(), dice)),
            Some(_) if self.inputs.is_empty() => None,
            Some(_) => (dice.draw_given(self.inputs.len() as u32) as usize).checked_sub(1),
        };
        if let Some(index) = input {
            made.sample.setup.input = Some(self.inputs.get(index).cloned().unwrap_or_default());
            made.sample.is_example = index < SHOWN_INPUTS.min(self.inputs.len());
        } else if let Some(generator) = &self.generator {
            let Some((field, input)) = generator.run(dice)? else {
                return Ok(None);
            };
            made.field = field;
            made.sample.setup.input = Some(input);
        }

        if let Some(pattern) = self.pattern(dice) {
            made.field = pattern
                .choose(dice)
                .and_then(|choice| pattern.build(&choice));
            if made.field.is_none() {
                return Ok(None);
            }
        }
        if let Some(setup) = self.setups.get(choose(self.setups.len(), dice)) {
            made.sample.setup.add(setup);
        }
        made.sample.draws = dice.draws[..].into();
        Ok(Some(made))
    }
}

impl Task {
    /// Its drawings, if they alone make its cases.
    pub fn patterns(&self) -> Option<&[Pattern]> {
        let recipe = &self.recipe;
        let has_more = !recipe.inputs.is_empty() || !recipe.setups.is_empty();
        (!recipe.patterns.is_empty() && !has_more).then_some(&recipe.patterns)
    }

    /// The case of this field of one of its drawings. Absent where the drawing has no such field.
    pub fn case_of(&self, pattern: usize, choice: &Choice) -> Option<Case> {
        let patterns = self.patterns()?;
        let mut offsets = patterns.get(pattern)?.offsets(choice)?;
        if patterns.len() > 1 {
            offsets.insert(0, pattern as u32);
        }
        while offsets.pop_if(|offset| *offset == 0).is_some() {}
        Some(Case(offsets))
    }

    /// Absent where the family has nothing for these numbers, or the field would be too big.
    pub fn sample(&self, dice: &mut Dice) -> SourceResult<Option<Sample>> {
        if let Some(contest) = self.contest() {
            return self.game(contest, dice);
        }
        let Some(Made { field, mut sample }) = self.recipe.make(dice)? else {
            return Ok(None);
        };
        if field.is_none() && self.checks.field {
            let is_listed = self.recipe.examples() > 0 && dice.draws[0].offset > 0;
            return Err(self.error(if is_listed {
                TaskError::InputWithoutField
            } else {
                TaskError::GeneratorWithoutField
            }));
        }
        if let Some(mut goal) = field {
            goal.is_judged = self.checks.field;
            sample.set_field(goal.turned(self.symmetry));
        }

        let mut expected = Expected {
            goals: self.checks.goals.clone(),
            tolerance: self.outline.header.tolerance,
            ..Expected::default()
        };
        match &self.key {
            Key::Broken(fault) => return Err(fault.clone()),
            Key::Checker(_) | Key::Typed(_) => {}
            _ if !self.checks.needs_model() => {}
            Key::Model(solution) => self.ask_model(solution, &sample, &mut expected)?,
            Key::Answers(answers) => match answers.get(&sample.case()) {
                Some(answer) => answer.fill(&mut expected),
                None => return Ok(None),
            },
        }
        sample.expected = Arc::new(expected);
        Ok(Some(sample))
    }

    fn ask_model(
        &self,
        solution: &Executable,
        sample: &Sample,
        expected: &mut Expected,
    ) -> SourceResult<()> {
        let options = JudgeOptions {
            seed: 0,
            max_steps: Some(limits::CHECKER_STEPS),
        };
        let (trial, transcript) = Trial::unjudged(solution, sample, options, None);
        if trial.failure.is_some() {
            return Err(self.model_fails(solution, &trial));
        }
        expected.cost = trial.cost;
        if self.checks.output {
            let origins = solution.origins();
            let reader = self
                .model_reader
                .get_or_init(|| ModelReader::new(solution, &self.statement));
            expected.output = Some(reader.answer(&transcript, origins));
            expected.model_output = Some(transcript.after_first_read().into());
            expected.vocabulary = reader.vocabulary.clone();
        }
        if let Some(painted) = trial.sheet().filter(|_| self.checks.drawing) {
            if painted
                .size()
                .iter()
                .any(|&side| side > limits::MODEL_SHEET_SIDE)
            {
                return Err(self.error(TaskError::ModelSheetTooLarge));
            }
            expected.cost += sheet::cost(painted);
            expected.sheet = Some(painted.clone());
        }
        if self.checks.drawing && (expected.sheet.is_none() || trial.drawing().is_some()) {
            let drawn = trial.drawing().cloned().unwrap_or_default();
            if drawing::strokes(&drawn)
                .nth(limits::MODEL_SEGMENTS)
                .is_some()
            {
                return Err(self.error(TaskError::ModelDrawsTooMuch));
            }
            expected.drawing = Some(drawn);
        }
        Ok(())
    }
}
