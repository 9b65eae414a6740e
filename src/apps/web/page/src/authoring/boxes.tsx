// Boxes of the task editor. Each keeps what is typed in it, until an undo gives it another text.

import { useLayoutEffect, useState } from "preact/hooks";
import type { TaskText } from "../engine/protocol";
import { epoch, shown, slips, write } from "../state/authoring/draft";
import { Box } from "../teacher/Box";
import { sentence } from "../wording";

export function useTyped<Value>(written: Value): [Value, (typed: Value) => void] {
  const [typed, setTyped] = useState(written);
  useLayoutEffect(() => setTyped(written), [epoch.value]);
  return [typed, setTyped];
}

export function SlipOf({ box }: { box: string }) {
  const slip = slips.value[box];
  return <div aria-live="polite">{slip && <p class="slip">{sentence(slip)}</p>}</div>;
}

interface TextProps {
  place: TaskText;
  label: string;
  kind?: "line" | "number" | "text";
  placeholder?: string;
}

export function TextBox({ place, ...props }: TextProps) {
  const [text, setText] = useTyped(shown.value?.texts[place] ?? "");
  const slip = slips.value[place];
  const take = (typed: string) => {
    setText(typed);
    write(place, typed);
  };
  return (
    <Box
      {...props}
      value={text}
      onInput={take}
      slips={slip ? [{ place: "tasks", index: null, text: slip }] : []}
    />
  );
}

interface NumberProps {
  label: string;
  /** For a reader who does not see the words around it. */
  name: string;
  value: number;
  onInput(value: number): void;
}

/** It tells only of whole numbers, and takes back anything else when it is left. */
export function WholeNumber({ label, name, value, onInput }: NumberProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const take = (text: string) => {
    setTyped(text);
    if (/^-?\d{1,9}$/.test(text.trim())) {
      onInput(Number(text));
    }
  };
  return (
    <label class="row">
      {label}
      <input
        class="whole-number"
        aria-label={name}
        autoComplete="off"
        value={typed ?? value}
        onInput={({ currentTarget }) => take(currentTarget.value)}
        onBlur={() => setTyped(null)}
      />
    </label>
  );
}
