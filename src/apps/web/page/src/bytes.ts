// Bytes as text, and packed.

export type Bytes = Uint8Array<ArrayBuffer>;

/** A call takes only so many. */
const MOST_ARGUMENTS = 8192;

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) {
    bytes[index] = binary.charCodeAt(index);
  }
  return bytes;
}

export function toBase64(bytes: Bytes): string {
  const parts: string[] = [];
  for (let start = 0; start < bytes.length; start += MOST_ARGUMENTS) {
    parts.push(String.fromCharCode(...bytes.subarray(start, start + MOST_ARGUMENTS)));
  }
  return btoa(parts.join(""));
}

export async function unpack(packed: Bytes): Promise<Bytes> {
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
