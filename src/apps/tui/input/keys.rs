//! What the keys mean, in either keyboard layout.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::actors::field::Direction;
use crate::base::spelling;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    pub ctrl: bool,
    pub shift: bool,
}

/// A command that a key gives wherever the cursor is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Help,
    Save,
    Statement,
    Field,
    Verify,
    Hint,
    StepBack,
    StepInto,
    StepOver,
    StepOut,
    Run,
    Restart,
    Quit,
    Open,
    Breakpoint,
    GoToStep,
    FindPainter,
    NextStep,
    Compare,
    Fix,
    Table,
}

impl From<KeyEvent> for Key {
    fn from(
        KeyEvent {
            code, modifiers, ..
        }: KeyEvent,
    ) -> Self {
        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        let ctrl =
            modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT);
        Self {
            code,
            ctrl,
            shift: modifiers.contains(KeyModifiers::SHIFT),
        }
    }
}

impl Key {
    /// The small Latin letter on this key, or its sign.
    pub fn letter(self) -> Option<char> {
        let small = self.code.as_char()?.to_lowercase().next()?;
        Some(spelling::latin_key(small).unwrap_or(small))
    }

    pub fn typed(self) -> Option<char> {
        self.code.as_char().filter(|_| !self.ctrl)
    }

    pub fn with_ctrl(self) -> Option<char> {
        self.letter().filter(|_| self.ctrl)
    }

    pub fn arrow(self) -> Option<Direction> {
        let arrows = [KeyCode::Left, KeyCode::Right, KeyCode::Down, KeyCode::Up];
        arrows
            .iter()
            .position(|&arrow| arrow == self.code)
            .map(|index| Direction::ALL[index])
    }

    /// W, A, S and D, or an arrow with Shift.
    pub fn side(self) -> Option<Direction> {
        let letter = "adsw"
            .chars()
            .position(|letter| Some(letter) == self.letter() && !self.ctrl);
        letter
            .map(|index| Direction::ALL[index])
            .or(self.arrow().filter(|_| self.shift))
    }

    /// Applies a typed character or Backspace to a line of input.
    pub fn edit(self, line: &mut String) {
        if self.code == KeyCode::Backspace {
            line.pop();
        }
        line.extend(self.typed());
    }

    pub fn shortcut(self) -> Option<Shortcut> {
        use Shortcut::*;
        Some(match (self.code, self.with_ctrl()) {
            (KeyCode::F(1), _) => Help,
            (KeyCode::F(2), _) | (_, Some('s')) => Save,
            (KeyCode::F(3), _) => Statement,
            (KeyCode::F(4), _) => Field,
            (KeyCode::F(5), _) => Verify,
            (KeyCode::F(6), _) => StepBack,
            (KeyCode::F(7), _) => StepInto,
            (KeyCode::F(8), _) if self.shift => StepOut,
            (_, Some('u')) => StepOut,
            (KeyCode::F(8), _) => StepOver,
            (KeyCode::F(9), _) => Run,
            (KeyCode::F(10), _) | (_, Some('q')) => Quit,
            (_, Some('r')) => Restart,
            (_, Some('o')) => Open,
            (_, Some('b')) => Breakpoint,
            (_, Some('g')) => GoToStep,
            (_, Some('p')) => FindPainter,
            (_, Some('n')) => NextStep,
            (_, Some('d')) => Compare,
            (_, Some('e')) => Fix,
            (_, Some('l')) => Table,
            (_, Some('k')) => Hint,
            _ => return None,
        })
    }
}

pub const HELP: &str = "\
Буквы клавиш указаны латинские; в русской раскладке работают те же клавиши.

ФАЙЛЫ И ЗАДАЧИ
F2, Ctrl+S   сохранить                F3  условие задачи
Ctrl+O       открыть другое           F5  проверить на всех полях задачи
F10, Ctrl+Q  выйти                    F4  поле и пульт; в погоне — соперник
Ctrl+N       следующее задание        Ctrl+D  сравнить решение с образцом

ВЫПОЛНЕНИЕ
F9   пуск                             Esc     пауза; ещё раз — к правке
F8   шаг, не заходя в алгоритмы       Ctrl+R  начать заново
F7   шаг внутрь алгоритма             Ctrl+B  точка остановки
F6   шаг назад                        + −     быстрее, медленнее
Shift+F8, Ctrl+U  до выхода из алгоритма
← →  шаг назад и вперёд; с Shift — большими скачками
Home, End  к первому и к последнему шагу; Ctrl+G — к шагу по номеру
Ctrl+P     выбрать клетку и вернуться туда, где её закрасили
Ctrl+L     таблица трассировки; щелчок по её строке — к этому шагу
PgUp, PgDn листать величины, вывод или объяснение отказа

ПРАВКА
Tab     дописать имя или заготовку    Ctrl+Z, Ctrl+Y  отменить, вернуть
Ctrl+T  заготовки команд              Shift+стрелки   выделить; Ctrl+A — всё
Ctrl+F  навести порядок в записи      Ctrl+C, X, V    копия, вырезать, вставить
Ctrl+E  исправить ошибку, о которой сказано внизу
F1      справка о слове под курсором; ещё раз — весь справочник
Ctrl+K  подсказка к задаче; ещё раз — следующая

ПОЛЕ (F4)
стрелки  выбрать клетку               W A S D  стена сверху, слева, снизу, справа
пробел   закраска                     M  метка     F  финиш «Б»    X  радиация
R        поставить Робота             N  размер    B  граница поля
Ctrl+Z   отменить                     F2 сохранить поле            Tab  пульт

ПУЛЬТ (F4, затем Tab)
стрелки  шаг Робота                   W A S D  свободно ли с этой стороны?
пробел   закрасить                    C        клетка закрашена?
Enter    вставить команды в программу Backspace  отменить команду

МЫШЬ
В программе: поставить курсор, выделить; по номеру строки — точка остановки.
Во время выполнения: по шкале — к этому шагу, по клетке — где её закрасили.
В редакторе поля: по стене или клетке — стена или закраска, правой
кнопкой — метка. Робота можно перетащить.";
