//! The tokens. A keyword is lexed as a word and then looked up, so that it can also be respelt.

use logos::Logos;

use crate::base::source::{Source, Span};
use crate::base::spelling;
use crate::language::types::{Mode, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

impl Token {
    /// A real line end, and not a `;`.
    pub fn is_line_end(self, source: &Source) -> bool {
        self.kind == TokenKind::Break && source.slice(self.span) == "\n"
    }
    /// A word's letters, without the invisible characters that editors leave in it.
    pub fn word(self, source: &Source) -> String {
        source.slice(self.span).replace(spelling::is_invisible, "")
    }
}

/// The name that consecutive words make.
pub fn join(words: &[Token], source: &Source) -> String {
    words
        .iter()
        .map(|token| token.word(source))
        .collect::<Vec<_>>()
        .join(" ")
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t]+")]
#[logos(subpattern invisible = r"[\u{ad}\u{200b}-\u{200f}\u{2060}\u{feff}]")]
#[logos(subpattern letter = r"[\p{L}_@]")]
#[logos(subpattern exponent = r"[eEеЕ][+-]?[0-9]+")]
pub enum TokenKind {
    #[regex(r"(?&letter)((?&invisible)*((?&letter)|[0-9]))*")]
    Word,
    /// Lawful only inside a name: `класс 7б`.
    #[regex(r"[0-9]+(?&letter)((?&letter)|[0-9])*", priority = 1)]
    DigitWord,
    #[regex("[0-9]+")]
    Integer,
    #[regex(r"\$((?&letter)|[0-9])*")]
    Hexadecimal,
    #[regex(
        r"([0-9]+\.[0-9]*|\.[0-9]+)(?&exponent)?|[0-9]+(?&exponent)",
        priority = 3
    )]
    // Word processors turn `1/2` into one sign.
    #[regex("[¼-¾⅐-⅞]")]
    Real,
    #[regex(r#""[^"\n]*"|'[^'\n]*'"#)]
    #[regex(r#"«[^»\n]*»|[“„”][^“”"\n]*[“”"]|[‘’][^‘’'\n]*[’']"#)]
    Text,
    #[regex(
        r#""[^"\n]*|'[^'\n]*|«[^»\n]*|[“„”][^“”"\n]*|[‘’][^‘’'\n]*"#,
        allow_greedy = true
    )]
    OpenText,
    #[regex(r"\|[^\n]*", allow_greedy = true)]
    Comment,
    #[regex(r"#[^\n]*", allow_greedy = true)]
    Description,
    #[regex(r"([\u{a0}\u{2000}-\u{200a}\u{202f}\u{205f}\u{3000}]|(?&invisible))+")]
    OddSpace,
    /// The end of a clause.
    #[token("\n")]
    #[token(";")]
    // Word's soft line break and its kin. Inside a comment or a string they are plain characters.
    #[regex(r"[\u{b}\u{c}\u{85}\u{2028}\u{2029}]")]
    Break,
    #[token(":=")]
    Assign,
    #[token(":")]
    Colon,
    #[token(",")]
    Comma,
    #[token("(")]
    LeftParen,
    #[token(")")]
    RightParen,
    #[token("[")]
    LeftBracket,
    #[token("]")]
    RightBracket,
    #[token("{")]
    LeftBrace,
    #[token("}")]
    RightBrace,
    #[token("+")]
    Plus,
    #[regex(r"[-\u{2010}-\u{2015}\u{2212}]")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("**")]
    Power,
    #[token("=")]
    Equal,
    #[token("<>")]
    #[token("≠")]
    NotEqual,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    #[token("<=")]
    #[token("≤")]
    AtMost,
    #[token(">=")]
    #[token("≥")]
    AtLeast,
    Keyword(Keyword),
    Stray,
}

impl TokenKind {
    pub fn continues_name(self) -> bool {
        matches!(self, Self::Word | Self::DigitWord | Self::Integer)
    }

    pub fn is_literal(self) -> bool {
        matches!(
            self,
            Self::Integer | Self::Hexadecimal | Self::Real | Self::Text
        )
    }

    fn is_whole_value(self) -> bool {
        use Keyword::*;
        self.is_literal()
            || matches!(
                self,
                Self::Word | Self::DigitWord | Self::Keyword(Yes | No | NewLine | Result)
            )
    }

    pub fn ends_value(self) -> bool {
        self.is_whole_value() || self.closes_bracket()
    }

    pub fn starts_value(self) -> bool {
        self.is_whole_value() || self == Self::LeftParen
    }

    pub fn is_operator(self) -> bool {
        use TokenKind::*;
        matches!(
            self,
            Plus | Minus
                | Star
                | Slash
                | Power
                | Equal
                | NotEqual
                | Less
                | Greater
                | AtMost
                | AtLeast
        ) || matches!(
            self,
            Keyword(self::Keyword::And | self::Keyword::Or | self::Keyword::Not)
        )
    }

    /// The closing bracket, if this is an opening one.
    pub fn closer(self) -> Option<(Self, char)> {
        match self {
            Self::LeftParen => Some((Self::RightParen, ')')),
            Self::LeftBracket => Some((Self::RightBracket, ']')),
            Self::LeftBrace => Some((Self::RightBrace, '}')),
            _ => None,
        }
    }

    pub fn closes_bracket(self) -> bool {
        matches!(
            self,
            Self::RightParen | Self::RightBracket | Self::RightBrace
        )
    }

    /// How it changes the number of open brackets.
    pub fn nesting(self) -> i32 {
        i32::from(self.closer().is_some()) - i32::from(self.closes_bracket())
    }

    pub fn is_type(self) -> bool {
        matches!(self, Self::Keyword(Keyword::Type(_) | Keyword::TableOf(_)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Algorithm,
    Begin,
    End,
    Module,
    EndModule,
    Use,
    Given,
    Goal,
    Assert,
    Mode(Mode),
    Result,
    Type(Type),
    TableOf(Type),
    Table,
    And,
    Or,
    Not,
    Yes,
    No,
    Input,
    Output,
    NewLine,
    If,
    Then,
    Else,
    EndBranch,
    Choice,
    Case,
    Loop,
    EndLoop,
    EndLoopIf,
    Times,
    While,
    For,
    From,
    To,
    Step,
    Exit,
    Pause,
    Stop,
}

/// Every spelling; the standard one of each keyword comes first.
pub const KEYWORDS: &[(&str, Keyword)] = &[
    ("алг", Keyword::Algorithm),
    ("нач", Keyword::Begin),
    ("кон", Keyword::End),
    ("исп", Keyword::Module),
    ("кон_исп", Keyword::EndModule),
    ("использовать", Keyword::Use),
    ("дано", Keyword::Given),
    ("надо", Keyword::Goal),
    ("утв", Keyword::Assert),
    ("арг", Keyword::Mode(Mode::In)),
    ("рез", Keyword::Mode(Mode::Out)),
    ("аргрез", Keyword::Mode(Mode::InOut)),
    ("знач", Keyword::Result),
    ("цел", Keyword::Type(Type::Int)),
    ("вещ", Keyword::Type(Type::Real)),
    ("лог", Keyword::Type(Type::Bool)),
    ("сим", Keyword::Type(Type::Char)),
    ("лит", Keyword::Type(Type::Text)),
    ("файл", Keyword::Type(Type::File)),
    ("целтаб", Keyword::TableOf(Type::Int)),
    ("вещтаб", Keyword::TableOf(Type::Real)),
    ("логтаб", Keyword::TableOf(Type::Bool)),
    ("симтаб", Keyword::TableOf(Type::Char)),
    ("литтаб", Keyword::TableOf(Type::Text)),
    ("таб", Keyword::Table),
    ("и", Keyword::And),
    ("или", Keyword::Or),
    ("не", Keyword::Not),
    ("да", Keyword::Yes),
    ("нет", Keyword::No),
    ("ввод", Keyword::Input),
    ("вывод", Keyword::Output),
    ("нс", Keyword::NewLine),
    ("если", Keyword::If),
    ("то", Keyword::Then),
    ("иначе", Keyword::Else),
    ("все", Keyword::EndBranch),
    ("всё", Keyword::EndBranch),
    ("выбор", Keyword::Choice),
    ("при", Keyword::Case),
    ("нц", Keyword::Loop),
    ("кц", Keyword::EndLoop),
    ("кц_при", Keyword::EndLoopIf),
    ("раз", Keyword::Times),
    ("раза", Keyword::Times),
    ("пока", Keyword::While),
    ("для", Keyword::For),
    ("от", Keyword::From),
    ("до", Keyword::To),
    ("шаг", Keyword::Step),
    ("выход", Keyword::Exit),
    ("пауза", Keyword::Pause),
    ("стоп", Keyword::Stop),
];

impl Keyword {
    pub fn of(word: &str) -> Option<Self> {
        KEYWORDS
            .iter()
            .find(|(spelling, _)| *spelling == word)
            .map(|&(_, keyword)| keyword)
    }

    pub fn spelling(self) -> &'static str {
        KEYWORDS
            .iter()
            .find(|(_, keyword)| *keyword == self)
            .map_or("", |(spelling, _)| spelling)
    }

    /// A line end is implied before it.
    pub fn starts_clause(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Algorithm
                | Begin
                | End
                | Module
                | EndModule
                | Use
                | Given
                | Goal
                | Assert
                | Input
                | Output
                | If
                | Then
                | Else
                | EndBranch
                | Choice
                | Case
                | Loop
                | EndLoop
                | EndLoopIf
                | Exit
                | Pause
                | Stop
        )
    }
}
