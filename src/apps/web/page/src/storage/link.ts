// A work in an address's fragment, which the browser sends to no server.

import { fromBase64, pack, toBase64, unpack } from "../bytes";
import type { Work } from "../engine/protocol";
import { type Content, contentOf, parseContent } from "./content";
import * as localStore from "./local-store";

export const START = "#work=";
const MOST_BYTES = 4 * 1024 * 1024;

export async function write(work: Work): Promise<string> {
  const packed = await pack(JSON.stringify({ version: localStore.VERSION, ...contentOf(work) }));
  const text = toBase64(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.split("#")[0] + START + text;
}

/** Gives `undefined` for a damaged link. */
export async function read(fragment: string): Promise<Content | undefined> {
  const text = fragment.slice(START.length).replaceAll("-", "+").replaceAll("_", "/");
  try {
    const bytes = await unpack(fromBase64(text), MOST_BYTES);
    return parseContent(localStore.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}
