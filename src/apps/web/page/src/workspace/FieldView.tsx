// The field, which can be moved, zoomed, edited and clicked.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Grid, Picture, Point, Shape, View } from "../engine/protocol";
import { rasterOf } from "../field/bands";
import { beginStroke, pressInEditor, pressOnRemote } from "../field/brushes";
import { listenToGestures } from "../field/gestures";
import { cellAt, has, hasMarks, isInside } from "../field/grid";
import { colourAt } from "../field/pixels";
import { Stage } from "../field/stage";
import { Button } from "../parts/Button";
import { run } from "../state/classroom";
import { fill, form } from "../state/classroom/answer";
import { saveSheet } from "../state/sheet";
import { brief, view } from "../state/signals";
import { isDark, isProjecting } from "../state/theme";
import { sentence } from "../wording";

const GLIDE_MS = 220;
const ZOOM_STEP = 1.3;

function glideTime({ isActive, speed }: View): number {
  return isActive && speed ? Math.min(1000 / speed, 2 * GLIDE_MS) : GLIDE_MS;
}

function startStage(canvas: HTMLCanvasElement): Stage {
  const stage = new Stage(canvas);
  listenToGestures(canvas, stage, {
    beginStroke(point) {
      const grid = stage.picture?.grid;
      return grid && view.value?.tool === "field" ? beginStroke(grid, point) : undefined;
    },
    tap(point) {
      const grid = stage.picture?.grid;
      if (grid && !grid.isMaze && view.value?.run && has(grid, cellAt(point), "paint")) {
        run({ findPainter: cellAt(point) });
      } else if (grid && form.value?.question === "stop" && isInside(grid, cellAt(point))) {
        const { x, y } = cellAt(point);
        fill({ 0: String(x + 1), 1: String(y + 1) });
      }
    },
  });
  return stage;
}

/** False where the key is not for the tool in use. */
function pressInTool({ tool }: View, picture: Picture, event: KeyboardEvent): boolean {
  if (tool === "field") {
    return picture.grid !== null && pressInEditor(picture.grid, event);
  }
  return tool === "remote" && pressOnRemote(event);
}

/** The pixel under the pointer, if that is over a sheet. */
function pixelInWords(picture: Picture, pointer: Point | null): string | undefined {
  const raster = rasterOf(picture);
  if (!raster || !pointer) {
    return undefined;
  }
  const { x, y } = pointer;
  const isOnSheet = x >= 0 && y >= 0 && x < raster.width && y < raster.height;
  return isOnSheet
    ? `x = ${x}, y = ${y}, цвет RGB(${colourAt(raster, pointer).join(", ")})`
    : undefined;
}

function hasFinish(shape: Shape): boolean {
  return "shapes" in shape
    ? shape.shapes.some(hasFinish)
    : shape.kind === "text" && shape.text === "Б";
}

/** Only what this field has. */
function goalsInWords(grid: Grid, shapes: Shape[]): string {
  const goals = [
    hasMarks(grid) && "Точки — что закрасить",
    shapes.some(hasFinish) && "Б — где остановиться",
  ];
  return goals.filter(Boolean).join(", ");
}

function Legend({ picture, pointer }: { picture: Picture; pointer: Point | null }) {
  const { caption, legend, grid } = picture;
  return (
    <p class="legend">
      {caption && <span>{pixelInWords(picture, pointer) ?? sentence(caption)}</span>}
      {legend.map(({ glyph, ink, meaning }) => (
        <span key={meaning}>
          <b class={ink}>{glyph}</b> {meaning}
        </span>
      ))}
      {grid &&
        !form.value &&
        brief.value?.task?.html === null &&
        legend.length === 0 &&
        !caption && <span>{goalsInWords(grid, picture.shapes)}</span>}
    </p>
  );
}

export function FieldView({ shown, picture }: { shown: View; picture: Picture }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage | null>(null);
  useEffect(() => {
    stage.current = canvas.current && startStage(canvas.current);
    return () => stage.current?.close();
  }, []);
  useEffect(() => {
    if (stage.current) {
      stage.current.cursor = shown.tool === "field" && picture.grid ? picture.grid.focus : null;
      stage.current.show(picture, glideTime(shown));
    }
  }, [shown, isDark.value, isProjecting.value]);
  useEffect(() => stage.current?.fit(), [brief.value]);
  const needsKeys =
    picture === shown.scenes[0] && (shown.tool !== "code" || shown.phase === "asksMove");
  useEffect(() => {
    if (needsKeys) {
      canvas.current?.focus({ preventScroll: true });
    }
  }, [needsKeys, shown.tool]);

  const isSheet = rasterOf(picture) !== undefined;
  const [pointer, setPointer] = useState<Point | null>(null);
  const follow = ({ offsetX: x, offsetY: y }: PointerEvent) =>
    setPointer(isSheet && stage.current ? cellAt(stage.current.pointAt({ x, y })) : null);
  // A finger leaves as soon as it is lifted, and only then can its numbers be read.
  const leave = (event: PointerEvent) => event.pointerType !== "touch" && setPointer(null);

  const press = (event: KeyboardEvent) => {
    if (pressInTool(shown, picture, event)) {
      event.preventDefault();
    }
  };
  return (
    <div class={`field tool-${shown.tool}${isSheet ? " with-rulers" : ""}`}>
      <canvas
        ref={canvas}
        role="application"
        aria-label={picture.words}
        tabIndex={0}
        onKeyDown={press}
        onPointerDown={follow}
        onPointerMove={follow}
        onPointerLeave={leave}
      />
      <Legend picture={picture} pointer={pointer} />
      <div class="zoom">
        {isSheet && (
          <Button label="Сохранить рисунок" icon="save" look="bare quiet" onClick={saveSheet} />
        )}
        <Button
          label="Отдалить"
          icon="minus"
          look="bare quiet"
          onClick={() => stage.current?.zoom(1 / ZOOM_STEP)}
        />
        <Button
          label="Показать всё поле"
          icon="fit"
          look="bare quiet"
          onClick={() => stage.current?.fit()}
        />
        <Button
          label="Приблизить"
          icon="plus"
          look="bare quiet"
          onClick={() => stage.current?.zoom(ZOOM_STEP)}
        />
      </div>
    </div>
  );
}
