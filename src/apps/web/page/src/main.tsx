import { render } from "preact";
import { App } from "./App";
import { engine } from "./state/classroom";
import { droppedFiles } from "./state/download";
import { openFiles } from "./state/files";
import { homework } from "./state/homework";
import { handleKey } from "./state/keys";
import { openFirst, openLink } from "./state/opening";
import { catalog, goTo, screen, work } from "./state/signals";
import { rememberedTab } from "./state/tab";
import * as teacher from "./state/teacher";
import { hasUnstored } from "./storage/shelf";

function takeFiles(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) {
    return;
  }
  // The editor would paste a file's bytes into the open work.
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop" && screen.value === "teacher") {
    droppedFiles(event.dataTransfer).then(teacher.takeFiles);
  } else if (event.type === "drop") {
    openFiles(Array.from(event.dataTransfer.files));
  }
}

async function start(root: HTMLElement): Promise<void> {
  const isReload = rememberedTab() !== undefined;
  await openFirst();
  if (homework && !(isReload && work.value?.changed)) {
    goTo("homework");
  }
  root.replaceChildren();
  render(<App />, root);
  addEventListener("keydown", handleKey);
  addEventListener("hashchange", openLink);
  addEventListener("dragover", takeFiles, true);
  addEventListener("drop", takeFiles, true);
  addEventListener("beforeunload", (event) => hasUnstored.value && event.preventDefault());
  catalog.value = (await engine.ask("catalog", null)) ?? null;
}

start(document.getElementById("app") ?? document.body);
