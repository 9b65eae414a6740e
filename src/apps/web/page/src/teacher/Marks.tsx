// The register's table. Each cell opens its details.

import type { CellView, RegisterView, RowView } from "../engine/protocol";
import { openCell } from "../state/teacher/place";
import { Grid } from "./Grid";

interface MarkProps {
  row: RowView;
  /** With none, it is the five-point mark. */
  task: number | null;
  cell: Pick<CellView, "text" | "isChanged" | "hasComment"> & Partial<CellView>;
}

function Mark({ row, task, cell }: MarkProps) {
  const words = [
    row.name,
    `${task === null ? "оценка" : `задача ${task + 1}`}: ${cell.text}`,
    cell.isChanged && "поставлено вами",
    cell.isOutdated && "ответ с тех пор изменился",
    cell.hasComment && "с замечанием",
    cell.isStuck && "не получается",
    cell.activity,
  ];
  const label = words.filter(Boolean).join(", ");
  const looks = [cell.isChanged && "changed", cell.hasComment && "commented"].filter(Boolean);
  const isInQuestion = cell.text === "?" || cell.isOutdated;
  return (
    <td class={isInQuestion ? "question" : cell.isStuck ? "stuck" : cell.state}>
      <button
        type="button"
        aria-label={label}
        title={label}
        onClick={(event) => {
          // A double click on «Готово» must not open the cell that was under it.
          if (event.detail < 2) {
            openCell.value = { row: row.id, task };
          }
        }}
      >
        <span class={looks.join(" ")}>{cell.text}</span>
        {cell.isOutdated && "!"}
      </button>
    </td>
  );
}

function Row({ row, hasVariants }: { row: RowView; hasVariants: boolean }) {
  const grade = { text: row.grade, isChanged: row.isGradeChanged, hasComment: row.comment !== "" };
  return (
    <tr>
      <th scope="row">
        {row.name}
        {hasVariants && row.variant !== null && <span class="aside"> в.&nbsp;{row.variant}</span>}
        {!row.isListed && <span class="aside"> нет в списке</span>}
        {row.isListed && row.note && <span class="aside"> {row.note}</span>}
      </th>
      {row.cells.map((cell, task) => (
        <Mark key={task} row={row} task={task} cell={cell} />
      ))}
      <td>{row.points}</td>
      <Mark row={row} task={null} cell={grade} />
    </tr>
  );
}

export function Marks({ register }: { register: RegisterView }) {
  const { tasks, points, rows, variants, legend } = register;
  return (
    <>
      <Grid label="Ведомость">
        <thead>
          <tr>
            <th scope="col">Ученик</th>
            {tasks.map(({ title, points }, index) => (
              <th key={index} scope="col" title={`${title}. Баллов: ${points}`}>
                №{index + 1} <span class="aside clipped wide-only">{title}</span>
              </th>
            ))}
            <th scope="col">Баллы из&nbsp;{points}</th>
            <th scope="col">Оценка</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row key={row.id} row={row} hasVariants={variants > 1} />
          ))}
        </tbody>
      </Grid>
      <p class="aside">
        {legend} <span class="changed">В рамке</span> — поставлено вами, «*» — с замечанием, «!» —
        ответ изменился после вашего решения. Нажмите на клетку, чтобы увидеть программу, изменить
        баллы или написать замечание.
      </p>
    </>
  );
}
