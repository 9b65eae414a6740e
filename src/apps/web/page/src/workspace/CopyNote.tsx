// Leads from an example to the person's changed copy of it, and back.

import { computed, untracked } from "@preact/signals";
import { homework } from "../state/handout";
import { materialOf, openMaterial, openWork } from "../state/opening";
import { lessonPlace, work } from "../state/signals";
import * as works from "../storage/works";

const openId = computed(() => work.value?.id);

/** It is settled when a work opens, so that nothing moves under the hand that makes a copy. */
export const twin = computed(() => {
  openId.value;
  return untracked(() => {
    const open = work.value;
    if (!open || homework || !works.isExample(open.origin)) {
      return undefined;
    }
    return open.changed
      ? open
      : works.all(open.person).find(({ origin }) => origin === open.origin);
  });
});

export function CopyNote() {
  const copy = twin.value && works.find(twin.value.person, twin.value.id);
  if (!copy) {
    return null;
  }
  const isCopy = work.value?.changed !== 0;
  const place = lessonPlace.value;
  const open = () =>
    isCopy ? openMaterial(materialOf(copy.origin) ?? null, place) : openWork(copy, place);
  return (
    <p class="aside">
      {isCopy ? "Это ваша копия примера. " : "Вы уже меняли этот пример. "}
      <button type="button" class="link" onClick={open}>
        {isCopy ? "Открыть сам пример" : "Открыть мою копию"}
      </button>
    </p>
  );
}
