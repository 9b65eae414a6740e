// A field that is drawn on with the usual brushes. It never moves, so labels can lie over it.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { FieldChange, Grid, Picture, Point, ToolCommand } from "../engine/protocol";
import { type Brush, beginStroke, pressInEditor } from "../field/brushes";
import { listenToGestures } from "../field/gestures";
import { isInside } from "../field/grid";
import { Stage } from "../field/stage";
import { Button } from "../parts/Button";
import { isDark } from "../state/theme";

/** In cells, around the grid. */
const MARGIN = 0.4;
/** In pixels, and in percent of the window's height. */
const LARGEST_CELL = 64;
const TALLEST = 70;

class StillStage extends Stage {
  pan(): void {}
  zoom(): void {}
}

/** The part of the plane that a sheet shows. */
export function frameOf({ width, height }: Grid): Picture["frame"] {
  return { left: -MARGIN, top: -MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
}

interface Props {
  picture: Picture;
  grid: Grid;
  brush: Brush;
  /** The changes of one drag have one `gesture`. */
  onDraw(change: [Point, FieldChange], gesture: object): void;
  children?: ComponentChildren;
}

export function Sheet(props: Props) {
  const { picture, grid, children } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage | null>(null);
  const latest = useRef(props);
  const cursor = useRef(grid.robot);
  latest.current = props;
  const frame = frameOf(grid);

  /** What the workspace's tool would be told in one gesture. */
  const tool = () => {
    const gesture = {};
    return (command: ToolCommand) => {
      if (typeof command !== "object") {
        return;
      }
      if ("moveCursor" in command && isInside(latest.current.grid, command.moveCursor)) {
        cursor.current = command.moveCursor;
      } else if ("change" in command) {
        latest.current.onDraw([cursor.current, command.change], gesture);
      } else if ("continueStroke" in command) {
        latest.current.onDraw([cursor.current, command.continueStroke], gesture);
      }
    };
  };
  const paint = () => stage.current?.show({ ...picture, frame }, 0);
  const showCursor = (cell: Point | null) => {
    if (stage.current) {
      stage.current.cursor = cell;
      paint();
    }
  };

  useLayoutEffect(() => {
    if (!canvas.current) {
      return;
    }
    const own = new StillStage(canvas.current);
    stage.current = own;
    listenToGestures(canvas.current, own, {
      beginStroke: (point) => beginStroke(latest.current.grid, point, latest.current.brush, tool()),
      tap() {},
    });
    // The wheel is left to the page.
    canvas.current.onwheel = null;
    return () => own.close();
  }, []);
  useEffect(paint, [picture, isDark.value]);

  const press = (event: KeyboardEvent) => {
    if (pressInEditor({ ...grid, focus: cursor.current }, event, tool())) {
      event.preventDefault();
      showCursor(cursor.current);
    }
  };
  const size = {
    aspectRatio: `${frame.width} / ${frame.height}`,
    maxWidth: `min(${frame.width * LARGEST_CELL}px, ${(TALLEST * frame.width) / frame.height}dvh)`,
  };
  return (
    <div class="sketch-sheet" style={size}>
      <canvas
        ref={canvas}
        role="application"
        aria-label={picture.words}
        tabIndex={0}
        onKeyDown={press}
        onPointerDown={() => showCursor(null)}
        onBlur={() => showCursor(null)}
      />
      {children}
    </div>
  );
}

interface BrushesProps {
  brushes: [Brush, string][];
  chosen: Brush;
  onChoose(brush: Brush): void;
}

export function Brushes({ brushes, chosen, onChoose }: BrushesProps) {
  return (
    <fieldset class="chips" aria-label="Чем рисовать">
      {brushes.map(([brush, label]) => (
        <Button
          key={brush}
          label={label}
          look="small"
          pressed={brush === chosen}
          onClick={() => onChoose(brush)}
        />
      ))}
    </fieldset>
  );
}
