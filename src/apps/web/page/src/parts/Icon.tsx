// Line icons on a grid of 24.

const PATHS = {
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  view: "M3 19L8 5l5 14M5 14h6M15 19l3-8 3 8M16 17h4",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  stop: "M7 7h10v10H7z",
  step: "M7 6v12l8-6zM18 6v12",
  back: "M17 6v12l-8-6zM6 6v12",
  into: "M12 4v10M8 10l4 4 4-4M7 19h10",
  out: "M12 15V5M8 9l4-4 4 4M7 19h10",
  check: "M5 13l4 4L19 7",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  bulb: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  left: "M19 12H5M11 6l-6 6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 010 12h-3",
  redo: "M15 14l5-5-5-5M20 9H10a6 6 0 000 12h3",
  leave: "M19 5v7a4 4 0 01-4 4H5M9 12l-4 4 4 4",
  keyboard: "M3 7h18v11H3zM7 11h.01M12 11h.01M17 11h.01M8 15h8",
  theme: "M20 14A8 8 0 0110 4a8 8 0 1010 10z",
  help: "M9 9a3 3 0 115 2c-1 1-2 1-2 3M12 18v.01",
  close: "M6 6l12 12M18 6L6 18",
  save: "M12 4v11M7 10l5 5 5-5M4 16v4h16v-4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  more: "M6 9l6 6 6-6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
