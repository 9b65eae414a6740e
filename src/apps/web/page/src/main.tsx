import { render } from "preact";
import { App } from "./App";
import { engine } from "./state/classroom";
import { openFiles } from "./state/files";
import { handleKey } from "./state/keys";
import { openFirst, openLink } from "./state/opening";
import { catalog } from "./state/signals";
import { hasUnstored } from "./storage/shelf";

function takeFiles(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) {
    return;
  }
  // The editor would paste a file's bytes into the open work.
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") {
    openFiles(Array.from(event.dataTransfer.files));
  }
}

async function start(root: HTMLElement): Promise<void> {
  await openFirst();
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
