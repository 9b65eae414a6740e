// Boxes to type in, each with its slips beside it.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { JournalEdit, Slip } from "../engine/protocol";
import { notify } from "../state/signals";
import { edit } from "../state/teacher/journal";
import { clip, sentence } from "../wording";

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
  onChange?(text: string, box: HTMLElement): void;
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
    onChange: (event: Event) => props.onChange?.(textOf(event), event.currentTarget as HTMLElement),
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

/** The box that was left last, if the journal refuses its text. */
let lastRefusal = Promise.resolve<HTMLElement | null>(null);

/** It gives a box only once, so that a window stays open to show it, and then lets go. */
export function takeRefusal(): Promise<HTMLElement | null> {
  const refusal = lastRefusal;
  lastRefusal = Promise.resolve(null);
  return refusal;
}

/** It goes into the journal once it is left, and needs no button. */
export function KeptBox({ editOf, ...props }: KeptProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const [slips, setSlips] = useState<Slip[]>([]);
  const isShown = useRef(true);
  const refusal = useRef<string | undefined>(undefined);
  // A box may be closed before its slip is read, or before it comes.
  const tellIfClosed = () => {
    if (refusal.current && !isShown.current) {
      notify(refusal.current);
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
    const slip = edited?.slips[0];
    refusal.current = slip && `Не записано: «${clip(text, 40)}». ${sentence(slip.text)}`;
    setSlips(edited?.slips ?? []);
    tellIfClosed();
    return refusal.current !== undefined;
  };
  const keep = (text: string, box: HTMLElement) => {
    // After Enter the teacher is still in the box, and sees the slip there.
    const isLeft = document.activeElement !== box;
    lastRefusal = write(text).then((isRefused) => (isRefused && isLeft ? box : null));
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
