// A part of the workspace that folds, and the divider that resizes it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Direction } from "../engine/protocol";
import { STEPS } from "../field/grid";
import { ARROWS } from "../state/keys";
import * as panes from "../state/panes";
import { PANES, type PaneName } from "../state/panes";
import { Icon } from "./Icon";

/** In percent. */
const SHARES = { least: 10, most: 85, step: 5 };

const OPPOSITE: Record<Direction, Direction> = {
  left: "right",
  right: "left",
  up: "down",
  down: "up",
};

function idOf(pane: PaneName): string {
  return `pane-${pane}`;
}

/** One with no text in it takes no room. */
export function Pane({ name, children }: { name: PaneName; children: ComponentChildren }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const note = () => panes.setEmpty(name, !ref.current?.textContent);
    const changes = new MutationObserver(note);
    if (ref.current) {
      changes.observe(ref.current, { childList: true, subtree: true, characterData: true });
    }
    note();
    return () => changes.disconnect();
  }, [name]);

  const share = panes.isEmpty(name) ? undefined : panes.shareOf(name);
  return (
    <div
      ref={ref}
      id={idOf(name)}
      class={`slot slot-${name} ${panes.isEmpty(name) ? "is-empty" : ""} ${share ? "is-sized" : ""}`}
      style={share ? { "--share": `${share}%` } : undefined}
      hidden={panes.isFolded(name)}
      // It may scroll, with no button in it.
      tabIndex={name === "reports" && !panes.isEmpty(name) ? 0 : undefined}
    >
      {children}
    </div>
  );
}

interface Neighbour {
  pane: PaneName;
  /** Where the pane lies, as seen from the divider. */
  side: Direction;
}

function isUpright(side: Direction): boolean {
  return STEPS[side].x !== 0;
}

/** The pane's present share, and the percent of it in one pixel. */
function measure({ pane, side }: Neighbour): { share: number; perPixel: number } {
  const element = document.getElementById(idOf(pane));
  const length = isUpright(side) ? "clientWidth" : "clientHeight";
  const perPixel = 100 / (element?.offsetParent?.[length] || 1);
  return { share: (element?.[length] ?? 0) * perPixel, perPixel };
}

function Handle({ pane, side }: Neighbour) {
  const drag = useRef<{ x: number; y: number; share: number; perPixel: number } | null>(null);
  const [shown, setShown] = useState(0);
  useLayoutEffect(() => setShown(Math.round(measure({ pane, side }).share)));

  const resize = (share: number) =>
    panes.setShare(pane, Math.min(Math.max(share, SHARES.least), SHARES.most));
  // A move towards the pane makes it smaller.
  const growth = (x: number, y: number) => -(x * STEPS[side].x + y * STEPS[side].y);

  const press = (event: KeyboardEvent) => {
    const way = ARROWS[event.code];
    if (way) {
      event.preventDefault();
      resize(measure({ pane, side }).share + SHARES.step * growth(STEPS[way].x, STEPS[way].y));
    }
  };
  return (
    <hr
      tabIndex={0}
      aria-label={`Размер: ${PANES[pane].toLowerCase()}`}
      aria-controls={idOf(pane)}
      aria-orientation={isUpright(side) ? "vertical" : "horizontal"}
      aria-valuenow={shown}
      onKeyDown={press}
      onDblClick={() => panes.setShare(pane, undefined)}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        drag.current = { x: event.clientX, y: event.clientY, ...measure({ pane, side }) };
      }}
      onPointerMove={({ clientX, clientY, currentTarget, pointerId }) => {
        const start = drag.current;
        if (start && currentTarget.hasPointerCapture(pointerId)) {
          resize(start.share + start.perPixel * growth(clientX - start.x, clientY - start.y));
        }
      }}
    />
  );
}

/** One button for both ways, so that it keeps the focus. */
function Fold({ pane, side }: Neighbour) {
  const isFolded = panes.isFolded(pane);
  const label = `${isFolded ? "Развернуть" : "Свернуть"}: ${PANES[pane].toLowerCase()}`;
  return (
    <button
      type="button"
      class={`fold towards-${isFolded ? OPPOSITE[side] : side}`}
      title={label}
      aria-label={label}
      aria-expanded={!isFolded}
      aria-controls={idOf(pane)}
      onClick={() => panes.setFolded(pane, !isFolded)}
    >
      <Icon name="more" />
      {isFolded && <span>{PANES[pane]}</span>}
    </button>
  );
}

/** `across` is the pane on the other side, where that folds too. */
export function Divider({ pane, side, across }: Neighbour & { across?: PaneName }) {
  if (panes.isEmpty(pane)) {
    return null;
  }
  const all = [...(across ? [{ pane: across, side: OPPOSITE[side] }] : []), { pane, side }];
  const folded = all.filter((neighbour) => panes.isFolded(neighbour.pane));
  const isShut = folded.length > 0;
  const look = `${isUpright(side) ? "upright" : "level"} ${isShut ? "is-shut" : ""}`;
  return (
    <div class={`divider divider-${pane} ${look}`}>
      {!isShut && <Handle pane={pane} side={side} />}
      {(isShut ? folded : all).map((neighbour) => (
        <Fold key={neighbour.pane} {...neighbour} />
      ))}
    </div>
  );
}
