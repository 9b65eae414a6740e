//! Mathematics, chance and time.

use std::time::Duration;

use super::{
    Builtin, BuiltinModule, BuiltinParameter, Domain, Effect, Host, INT, Implementation, Intrinsic,
    REAL, RunResult, RuntimeError, Value, numbers,
};
use crate::language::types::Type::{Int, Real};

pub static MATHS: BuiltinModule = BuiltinModule {
    name: "Стандартные функции",
    builtins: &[
        intrinsic("div", &[INT, INT], Intrinsic::Div).naming(&["делимое", "делитель"]),
        intrinsic("mod", &[INT, INT], Intrinsic::Mod).naming(&["делимое", "делитель"]),
        intrinsic("imin", &[INT, INT], Intrinsic::Min).naming(&["x", "y"]),
        intrinsic("imax", &[INT, INT], Intrinsic::Max).naming(&["x", "y"]),
        real("abs", |x| Ok(x.abs())),
        real("sqrt", |x| within(x >= 0.0, Domain::Root, x).map(f64::sqrt)),
        real("exp", |x| Ok(libm::exp(x))),
        real("ln", |x| {
            within(x > 0.0, Domain::Logarithm, x).map(libm::log)
        }),
        real("lg", |x| {
            within(x > 0.0, Domain::Logarithm, x).map(libm::log10)
        }),
        real("sin", |x| Ok(libm::sin(x))),
        real("cos", |x| Ok(libm::cos(x))),
        real("tg", |x| Ok(libm::tan(x))),
        real("ctg", |x| {
            within(x != 0.0, Domain::Cotangent, x).map(|x| 1.0 / libm::tan(x))
        }),
        real("arcsin", |x| {
            within(x.abs() <= 1.0, Domain::Arc, x).map(libm::asin)
        }),
        real("arccos", |x| {
            within(x.abs() <= 1.0, Domain::Arc, x).map(libm::acos)
        }),
        real("arctg", |x| Ok(libm::atan(x))),
        real("arcctg", |x| Ok(libm::atan2(1.0, x))),
        Builtin::function("iabs", &[INT], Int, |_, a| {
            Ok(a[0]
                .int()
                .checked_abs()
                .ok_or(RuntimeError::Overflow(Int))?
                .into())
        })
        .naming(&["x"]),
        Builtin::function("sign", &[REAL], Int, |_, a| {
            Ok((i32::from(a[0].real() > 0.0) - i32::from(a[0].real() < 0.0)).into())
        })
        .naming(&["x"]),
        Builtin::function("int", &[REAL], Int, |_, a| floor(a[0].real())).naming(&["x"]),
        Builtin::function("min", &[REAL, REAL], Real, |_, a| {
            Ok(a[0].real().min(a[1].real()).into())
        })
        .naming(&["x", "y"]),
        Builtin::function("max", &[REAL, REAL], Real, |_, a| {
            Ok(a[0].real().max(a[1].real()).into())
        })
        .naming(&["x", "y"]),
        Builtin::action("МАКСЦЕЛ", Some(Int), Effect::None, |_| {
            Ok(i32::MAX.into())
        }),
        Builtin::action("МАКСВЕЩ", Some(Real), Effect::None, |_| {
            Ok(f64::MAX.into())
        }),
        Builtin::function("rand", &[REAL, REAL], Real, |host, a| {
            random_real(host, a[0].real(), a[1].real())
        })
        .naming(&["наименьшее", "наибольшее"])
        .with(Effect::Outside),
        Builtin::function("rnd", &[REAL], Real, |host, a| {
            Ok((host.random().f64() * a[0].real()).into())
        })
        .naming(&["наибольшее"])
        .with(Effect::Outside),
        Builtin::function("irand", &[INT, INT], Int, |host, a| {
            random_int(host, a[0].int(), a[1].int())
        })
        .naming(&["наименьшее", "наибольшее"])
        .with(Effect::Outside),
        Builtin::function("irnd", &[INT], Int, |host, a| {
            random_int(host, 1, a[0].int())
        })
        .naming(&["наибольшее"])
        .with(Effect::Outside),
        Builtin::action("время", Some(Int), Effect::Outside, |host| {
            Ok(host.outside().clock().into())
        }),
        Builtin::command("ждать", &[INT], |host, a| {
            host.outside()
                .wait(Duration::from_millis(a[0].int().max(0) as u64))
                .map(Value::from)
        })
        .naming(&["миллисекунды"])
        .with(Effect::Outside),
        Builtin::command("@поставить оценку", &[INT], |host, a| {
            host.mark = Some(a[0].int());
            Ok(().into())
        })
        .naming(&["баллы"]),
    ],
    ..BuiltinModule::EMPTY
};

pub(super) const fn intrinsic(
    name: &'static str,
    parameters: &'static [BuiltinParameter],
    intrinsic: Intrinsic,
) -> Builtin {
    Builtin {
        name,
        parameters,
        parameter_names: &[],
        result: Some(Int),
        effect: Effect::None,
        is_public: false,
        has_optional_last: false,
        is_numbered: false,
        tables: 0,
        body: Implementation::Intrinsic(intrinsic),
    }
}

const fn real(name: &'static str, function: fn(f64) -> RunResult<f64>) -> Builtin {
    Builtin {
        name,
        parameters: &[REAL],
        parameter_names: &["x"],
        result: Some(Real),
        effect: Effect::None,
        is_public: false,
        has_optional_last: false,
        is_numbered: false,
        tables: 0,
        body: Implementation::Real(function),
    }
}

fn within(holds: bool, domain: Domain, x: f64) -> RunResult<f64> {
    if holds {
        Ok(x)
    } else {
        Err(RuntimeError::Domain(domain, numbers::real(x)).into())
    }
}

fn floor(x: f64) -> RunResult<Value> {
    let whole = i32::try_from(x.floor() as i64).map_err(|_| RuntimeError::Overflow(Int))?;
    Ok(whole.into())
}

fn random_real(host: &mut Host, low: f64, high: f64) -> RunResult<Value> {
    if low > high {
        let range = format!("от {} до {}", numbers::real(low), numbers::real(high));
        return Err(RuntimeError::Domain(Domain::RandomRange, range).into());
    }
    let share = host.random().f64();
    Ok((low * (1.0 - share) + high * share).clamp(low, high).into())
}

fn random_int(host: &mut Host, low: i32, high: i32) -> RunResult<Value> {
    if low > high {
        return Err(
            RuntimeError::Domain(Domain::RandomRange, format!("от {low} до {high}")).into(),
        );
    }
    Ok(host.random().i32(low..=high).into())
}
