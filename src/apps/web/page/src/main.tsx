import { render } from "preact";
import { App } from "./App";
import { BrokenLink } from "./screens/pupil/BrokenLink";
import { keepTaskDraft } from "./state/authoring/keeping";
import { engine } from "./state/classroom";
import { droppedFiles } from "./state/download";
import { openHeap } from "./state/incoming";
import { handleKey } from "./state/keys";
import { catchUp, openLink } from "./state/opening";
import { arrive, noteOtherTab } from "./state/people";
import { openHomeworkLink } from "./state/pupil/arriving";
import { hasUnsaved, runAutosave } from "./state/pupil/autosave";
import { runTimer } from "./state/pupil/timer";
import { catalog, screen } from "./state/signals";
import * as journal from "./state/teacher/keeping";
import { comeBack } from "./state/teacher/place";
import { hasTeachersFile } from "./state/teacher/routing";
import * as tournament from "./state/tournament";
import * as courses from "./storage/courses";
import { hasUnstored } from "./storage/local-store";

function takeFiles(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) {
    return;
  }
  // The editor would paste a file's bytes into the open work.
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") {
    droppedFiles(event.dataTransfer).then((heap) =>
      screen.value === "games" && !hasTeachersFile(heap)
        ? tournament.takeFiles(heap)
        : openHeap(heap),
    );
  }
}

function askBeforeLosing(event: BeforeUnloadEvent): void {
  if (hasUnstored.value || hasUnsaved() || journal.hasUnsaved.value) {
    event.preventDefault();
    // Chrome before 119 asks only where this is set.
    event.returnValue = true;
  }
}

async function start(root: HTMLElement): Promise<void> {
  if (!(await openHomeworkLink())) {
    root.replaceChildren();
    return render(<BrokenLink />, root);
  }
  await arrive();
  keepTaskDraft();
  comeBack();
  runTimer();
  runAutosave();
  root.replaceChildren();
  render(<App />, root);
  addEventListener("keydown", handleKey);
  addEventListener("hashchange", openLink);
  addEventListener("dragover", takeFiles, true);
  addEventListener("drop", takeFiles, true);
  addEventListener("beforeunload", askBeforeLosing);
  addEventListener("storage", noteOtherTab);
  addEventListener("focus", catchUp);
  courses.load();
  catalog.value = (await engine.ask("catalog", null)) ?? null;
}

start(document.getElementById("app") ?? document.body);
