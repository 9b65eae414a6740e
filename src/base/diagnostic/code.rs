//! The stable codes of messages. A released code is never given to another kind of message.

use std::fmt;

use super::Severity;

macro_rules! codes {
    ($($code:ident)*) => {
        /// `E` errors in the text, `W` warnings, `R` failures of a run, `L` limits, `F` files and
        /// calls.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code { $($code),* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$code),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$code => stringify!($code)),* }
            }
        }
    };
}

codes! {
    E01 E02 E03 E04 E05 E06 E07 E08 E09 E10 E11 E12 E13 E14 E15 E16 E17 E18 E19
    E20 E21 E22 E23 E24 E25 E26 E27 E28 E29 E30 E31 E32 E33 E34 E35 E36 E37 E38
    E39 E40
    W01 W02 W03 W04 W05 W06 W07 W08 W09 W10 W11 W12 W13 W14 W15 W16 W17 W18 W19
    W20 W21 W22 W23 W24 W25 W26 W27 W28 W29 W30 W31 W32 W33 W34 W35 W36 W37
    R01 R02 R03 R04 R05 R06 R07 R08 R09 R10 R11 R12 R13 R14 R15 R16 R17 R18
    L01 L02 L03 L04 L05 L06 L07 L08 L09
    F01 F02 F03 F04 F05 F06 F07 F08 F09 F10 F11
}

impl Code {
    pub fn severity(self) -> Severity {
        match self.name().as_bytes()[0] {
            b'W' => Severity::Warning,
            b'R' | b'L' => Severity::Failure,
            _ => Severity::Error,
        }
    }

    pub fn is_limit(self) -> bool {
        self.name().starts_with('L')
    }

    pub fn is_about_a_file(self) -> bool {
        self.name().starts_with('F')
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
