// Small rules of Russian wording.

/** Messages come with a small first letter, as the terminal prints them. */
export function sentence(text: string): string {
  // An equation starts with a name, whose case matters.
  if (/^\S+ = /.test(text)) {
    return text;
  }
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function grouped(number: number): string {
  return number.toLocaleString("ru", { useGrouping: number > 9999 });
}
