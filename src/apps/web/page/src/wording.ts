// Small rules of Russian wording.

/** Messages come with a small first letter, as the terminal prints them. */
export function sentence(text: string): string {
  // An equation starts with a name, whose case matters.
  if (/^\S+ = /.test(text)) {
    return text;
  }
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** As «29 декабря в 09:05». */
export function dateOf(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString("ru", {
    day: "numeric",
    month: "long",
    hour: "2-digit",
    minute: "2-digit",
  });
}

export function grouped(number: number): string {
  return number.toLocaleString("ru", { useGrouping: number > 9999 });
}

/** As «1 балл», «2 балла» or «5 баллов». */
export function pointsInWords(points: number): string {
  const form = new Intl.PluralRules("ru").select(points);
  return `${points} ${form === "one" ? "балл" : form === "many" ? "баллов" : "балла"}`;
}

/** The classroom names the terminal's keys. The page has buttons, and a phone has no keys. */
const KEY_HINTS: [withKey: string, plain: string][] = [
  [": F9 или F8", ""],
  [". Ctrl+Z вернёт как было", ""],
];

export function withoutKeys(text: string): string {
  return KEY_HINTS.reduce((result, [withKey, plain]) => result.replace(withKey, plain), text);
}

/** As a box for a date has it: «2027-01-15», by the local clock. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** «2027-01-15» as «15 января», or in digits. */
export function dayOf(date: string, month: "long" | "2-digit" = "long"): string {
  return new Date(`${date}T12:00`).toLocaleDateString("ru", { day: "numeric", month });
}

export function clip(text: string, most: number): string {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most).join("")}…` : text;
}
