// The fields that the person has drawn or opened, beside the task's samples.

import { Button } from "../parts/Button";
import { FieldThumbnail } from "../parts/FieldThumbnail";
import { reopenWith } from "../state/opening";
import { notify, work } from "../state/signals";
import { type Content, unique } from "../storage/content";

/** Outside a task, a lone field is on the screen already. */
export function showsOwnFields(): boolean {
  const { fields = [], task, game } = work.value ?? {};
  return !game && unique(fields).length > (task ? 0 : 1);
}

async function remove({ field, fields, task }: Content, removed: string): Promise<void> {
  const rest = fields.filter((own) => own !== removed);
  const next = task ? null : (rest[0] ?? null);
  await reopenWith({ field: field === removed ? next : field, fields: rest }, "field");
  notify("Поле можно вернуть: «Файл» → «История работы»");
}

export function OwnFields() {
  const open = work.value;
  if (!open || !showsOwnFields()) {
    return null;
  }
  return (
    <>
      {unique(open.fields).map((field, index) => (
        <div key={index} class="own-field">
          <button
            type="button"
            class="sample"
            aria-pressed={field === open.field}
            onClick={() => reopenWith({ field })}
          >
            <span class="aside">{`Моё поле ${index + 1}`}</span>
            <FieldThumbnail text={field} />
          </button>
          <Button
            label={`Убрать моё поле ${index + 1}`}
            icon="close"
            look="bare quiet"
            onClick={() => remove(open, field)}
          />
        </div>
      ))}
    </>
  );
}
