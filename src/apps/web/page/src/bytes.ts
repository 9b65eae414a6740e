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

async function collect(stream: ReadableStream<Bytes>): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function pack(text: string): Promise<Bytes> {
  return collect(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip")));
}

/** Fails where the bytes are damaged, or unpack to more than the limit. */
export function unpack(packed: Bytes, limit: number): Promise<Bytes> {
  let length = 0;
  const bounded = new TransformStream<Bytes, Bytes>({
    transform(chunk, controller) {
      length += chunk.length;
      if (length > limit) {
        throw new RangeError("too large");
      }
      controller.enqueue(chunk);
    },
  });
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return collect(unpacked.pipeThrough(bounded));
}
