// A line of the program, with each label under its own part. Labels may lie inside one another.

import type { ComponentChild } from "preact";
import type { Caption, ExcerptLine } from "../engine/protocol";

/** The characters from `from` to `to`, with the labels that lie there. */
function parts(
  characters: string[],
  labels: Caption[],
  from: number,
  to: number,
): ComponentChild[] {
  const [label, ...rest] = labels;
  if (!label) {
    return [<span key={from}>{characters.slice(from, to).join("")}</span>];
  }
  const start = Math.max(label.from, from);
  const inner = rest.filter((other) => other.from < label.to);
  const later = rest.filter((other) => other.from >= label.to);
  return [
    <span key={`before ${start}`}>{characters.slice(from, start).join("")}</span>,
    <span key={`at ${start}`} class={`part ${label.tone}`}>
      <span class="part-code">{parts(characters, inner, start, label.to)}</span>
      <span class="part-label">{label.text}</span>
    </span>,
    ...parts(characters, later, label.to, to),
  ];
}

export function Excerpt({ line }: { line: ExcerptLine }) {
  const characters = [...line.text];
  const indent = line.text.length - line.text.trimStart().length;
  return (
    <div class="excerpt">
      <span class="line-number">{line.number}</span>
      <code class="part-code">{parts(characters, line.labels, indent, characters.length)}</code>
    </div>
  );
}
