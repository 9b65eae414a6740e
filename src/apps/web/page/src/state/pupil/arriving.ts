// A homework that comes by a link. The link stays in the address, so a reload finds it again.

import { engine } from "../classroom";
import { homework, takeHomework } from "../handout";

const START = "#homework";

function isHomeworkLink(address: string): boolean {
  return new URL(address).hash.startsWith(START);
}

/** A page is made for one homework, so it starts anew for another. */
function followAddress({ oldURL, newURL }: HashChangeEvent): void {
  if (isHomeworkLink(oldURL) || isHomeworkLink(newURL)) {
    location.reload();
  }
}

/** Comes before anything is shown. False where the link is damaged. */
export async function openHomeworkLink(): Promise<boolean> {
  addEventListener("hashchange", followAddress);
  if (!isHomeworkLink(location.href)) {
    return true;
  }
  takeHomework((await engine.ask("readHomeworkLink", location.hash)) ?? undefined);
  return homework !== undefined;
}
