// Above the program: a task from a course, and the way to the next one.

import { useEffect, useState } from "preact/hooks";
import { Button } from "../../parts/Button";
import { openTask, showCourse, taskOf } from "../../state/courses";
import { nextOpen, placeOf } from "../../state/courses/progress";
import { work } from "../../state/signals";
import { Statement } from "./Statement";

export function CourseBrief({ title, html }: { title: string; html: string }) {
  const { course, row } = placeOf(work.value?.origin) ?? {};
  // A stored work has its statement without the pictures, which stay with the course.
  const [whole, setWhole] = useState<{ of: unknown; html: string }>();
  useEffect(() => {
    if (course && row && /<(img|link)/i.test(html)) {
      taskOf(course, row.id).then((task) => task && setWhole({ of: row, html: task.statement }));
    }
  }, [course, row, html]);
  const next = course && row && nextOpen(course, row);
  return (
    <>
      <div class="row">
        <h2 class="grow">{title}</h2>
        {course && (
          <Button label="Все задания" look="quiet" onClick={() => showCourse(course.id)} />
        )}
        {next && <Button label="Дальше" onClick={() => openTask(course, next.id)} />}
      </div>
      <Statement html={whole && whole.of === row ? whole.html : html} />
    </>
  );
}
