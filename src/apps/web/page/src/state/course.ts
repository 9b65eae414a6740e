// A pupil's way through the course: what is done, and what comes next.

import { computed } from "@preact/signals";
import type { Lesson, Material, Progress } from "../engine/protocol";
import * as progress from "../storage/progress";
import { originOf } from "../storage/works";
import { engine } from "./classroom";
import { materialOf, openLesson, openMaterial, owner } from "./opening";
import { catalog } from "./signals";
import { lastStepOf } from "./tab";

export function isDone(material: Material): boolean {
  return progress.markOf(originOf(material)) === progress.FULL_MARK;
}

export function hasStar(material: Material): boolean {
  return progress.hasStar(originOf(material));
}

export function ownProgress(): Progress {
  const origins = Object.keys(progress.marks.all(owner()));
  const done = origins.flatMap((origin) => materialOf(origin) ?? []).filter(isDone);
  const tasks = done.flatMap((material) => ("task" in material ? material.task : []));
  return {
    tasks,
    examples: done.flatMap((material) => ("example" in material ? material.example : [])),
    stars: tasks.filter((task) => hasStar({ task })),
  };
}

/** Where a step stands in the course. Both numbers are from 1. */
export interface Place {
  lesson: Lesson;
  step: Lesson["steps"][number];
  lessonNumber: number;
  stepNumber: number;
}

export const places = computed((): Place[] =>
  (catalog.value?.lessons ?? []).flatMap((lesson, lessonIndex) =>
    lesson.steps.map((step, stepIndex) => ({
      lesson,
      step,
      lessonNumber: lessonIndex + 1,
      stepNumber: stepIndex + 1,
    })),
  ),
);

export function placeOf(material: Material): Place | undefined {
  return places.value.find(({ step }) => originOf(step.opens) === originOf(material));
}

/** Of a task that the catalogue lists. */
export function titleOf(task: string): string | undefined {
  const items = catalog.value?.tasks.flatMap((group) => group.items);
  return items?.find(([id]) => id === task)?.[1];
}

function nextAfter(after: Material | null): Promise<Material | undefined> {
  return engine.ask("nextStep", { progress: ownProgress(), after });
}

/** The step that was open last, or what follows it if it is done. */
export async function stopping(): Promise<Material | undefined> {
  const last = materialOf(lastStepOf(owner()));
  return last && !isDone(last) ? last : nextAfter(last ?? null);
}

async function open(material: Material | undefined): Promise<void> {
  if (material) {
    await (placeOf(material) ? openLesson(material) : openMaterial(material));
  }
}

export async function goOn(after: Material): Promise<void> {
  await open(await nextAfter(after));
}

export async function resume(): Promise<void> {
  await open(await stopping());
}
