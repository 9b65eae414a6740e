// Boxes to type in, each with its slips beside it.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { JournalEdit, Slip } from "../engine/protocol";
import { notify } from "../state/signals";
import { edit } from "../state/teacher/journal";
import { sentence } from "../wording";

export function Slips({ slips, id, look = "slip" }: { slips: Slip[]; id?: string; look?: string }) {
  return (
    <div id={id} class="slips" aria-live="polite">
      {slips.map(({ text }) => (
        <p key={text} class={look}>
          {sentence(text)}
        </p>
      ))}
    </div>
  );
}

interface Props {
  label: string;
  value: string;
  onInput(text: string): void;
  /** The typing is over. */
  onChange?(text: string): void;
  kind?: "line" | "number" | "date" | "text";
  slips?: Slip[];
  placeholder?: string;
  disabled?: boolean;
  isLabelUnseen?: boolean;
}

export function Box({ label, kind = "line", slips = [], isLabelUnseen, ...props }: Props) {
  const id = useId();
  const slipsId = `${id}-slips`;
  const textOf = (event: Event) => (event.currentTarget as HTMLInputElement).value;
  const shared = {
    ...props,
    id,
    onInput: (event: Event) => props.onInput(textOf(event)),
    onChange: (event: Event) => props.onChange?.(textOf(event)),
    "aria-invalid": slips.length > 0,
    "aria-describedby": slipsId,
  };
  const controls = {
    line: <input {...shared} autoComplete="off" />,
    number: <input {...shared} autoComplete="off" inputMode="decimal" />,
    date: <input {...shared} type="date" />,
    text: <textarea {...shared} rows={3} />,
  };
  return (
    <div class={`box box-${kind}`}>
      <label class="stacked" for={id}>
        <span class={isLabelUnseen ? "unseen" : ""}>{label}</span>
        {controls[kind]}
      </label>
      <Slips id={slipsId} slips={slips} />
    </div>
  );
}

interface KeptProps extends Omit<Props, "onInput" | "onChange" | "slips"> {
  editOf(text: string): JournalEdit;
}

/** Whether the journal has refused the text of the box that was left last. */
let lastRefusal = Promise.resolve(false);

/** True only once for a refusal, so that a window stays open to show it, and then lets go. */
export function takeRefusal(): Promise<boolean> {
  const refusal = lastRefusal;
  lastRefusal = Promise.resolve(false);
  return refusal;
}

/** It goes into the journal once it is left, and needs no button. */
export function KeptBox({ editOf, ...props }: KeptProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const [slips, setSlips] = useState<Slip[]>([]);
  const isShown = useRef(true);
  const refusal = useRef<Slip | undefined>(undefined);
  // A box may be closed before its slip is read, or before it comes.
  const tellIfClosed = () => {
    if (refusal.current && !isShown.current) {
      notify(`Не записано. ${sentence(refusal.current.text)}`);
    }
  };
  useEffect(
    () => () => {
      isShown.current = false;
      takeRefusal();
      tellIfClosed();
    },
    [],
  );
  const write = async (text: string) => {
    const edited = await edit(editOf(text));
    refusal.current = edited?.slips[0];
    setSlips(edited?.slips ?? []);
    tellIfClosed();
    return refusal.current !== undefined;
  };
  const keep = (text: string) => {
    // After Enter the teacher is still in the box, and sees the slip there.
    const isLeft = !(document.activeElement instanceof HTMLInputElement);
    lastRefusal = write(text).then((isRefused) => isRefused && isLeft);
  };
  // What is typed stays until the journal has another value to show.
  useEffect(() => {
    setTyped(null);
    setSlips([]);
    refusal.current = undefined;
  }, [props.value]);
  return (
    <Box {...props} value={typed ?? props.value} onInput={setTyped} onChange={keep} slips={slips} />
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  options: [value: string, label: string][];
  onChange(value: string): unknown;
  disabled?: boolean;
}

export function Choice({ label, value, options, onChange, disabled }: ChoiceProps) {
  return (
    <label class="stacked choice">
      <span>{label}</span>
      <select
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

interface FormProps {
  label: string;
  onSubmit(): unknown;
  children: ComponentChildren;
}

export function Form({ label, onSubmit, children }: FormProps) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class="card topic form" aria-label={label} onSubmit={submit}>
      {children}
    </form>
  );
}
