//! The ways to give a colour by numbers. A hue is in degrees, and all else is from 0 to 255.

pub type Rgb = [u8; 3];

const FULL: f64 = 255.0;

/// A number past either end counts as that end.
pub fn byte(number: i32) -> u8 {
    number.clamp(0, 255) as u8
}

fn share(number: i32) -> f64 {
    f64::from(byte(number)) / FULL
}

fn number(share: f64) -> i32 {
    (share * FULL).round() as i32
}

/// 0 where the whole is.
fn ratio(part: i32, whole: i32) -> i32 {
    number(f64::from(part) / f64::from(whole.max(1)))
}

/// The colour of this hue whose strongest and weakest parts are these.
fn of_hue(hue: i32, most: f64, least: f64) -> Rgb {
    [0, 120, 240].map(|own: i32| {
        let turn = (hue.rem_euclid(360) - own).abs();
        let fading = (turn.min(360 - turn) - 60).clamp(0, 60);
        byte(number(most - (most - least) * f64::from(fading) / 60.0))
    })
}

pub fn of_hsv([hue, saturation, value]: [i32; 3]) -> Rgb {
    of_hue(hue, share(value), share(value) * (1.0 - share(saturation)))
}

pub fn of_hsl([hue, saturation, lightness]: [i32; 3]) -> Rgb {
    let middle = share(lightness);
    let spread = share(saturation) * middle.min(1.0 - middle);
    of_hue(hue, middle + spread, middle - spread)
}

pub fn of_cmyk([cyan, magenta, yellow, black]: [i32; 4]) -> Rgb {
    [cyan, magenta, yellow].map(|ink| byte(number((1.0 - share(ink)) * (1.0 - share(black)))))
}

/// The strongest part and the weakest.
fn extremes(rgb: Rgb) -> (i32, i32) {
    let [red, green, blue] = rgb.map(i32::from);
    (red.max(green).max(blue), red.min(green).min(blue))
}

/// -1 for a grey, as in KuMir.
fn hue(rgb: Rgb) -> i32 {
    let [red, green, blue] = rgb.map(i32::from);
    let (most, least) = extremes(rgb);
    let (own, lean) = match most {
        _ if most == least => return -1,
        _ if most == red => (360, green - blue),
        _ if most == green => (120, blue - red),
        _ => (240, red - green),
    };
    (own + (60 * lean).div_euclid(most - least)) % 360
}

pub fn hsv(rgb: Rgb) -> [i32; 3] {
    let (most, least) = extremes(rgb);
    [hue(rgb), ratio(most - least, most), most]
}

pub fn hsl(rgb: Rgb) -> [i32; 3] {
    let (most, least) = extremes(rgb);
    let sum = most + least;
    [
        hue(rgb),
        ratio(most - least, sum.min(510 - sum)),
        (sum + 1) / 2,
    ]
}

pub fn cmyk(rgb: Rgb) -> [i32; 4] {
    let (most, _) = extremes(rgb);
    let [cyan, magenta, yellow] = rgb.map(|part| ratio(most - i32::from(part), most));
    [cyan, magenta, yellow, 255 - most]
}
