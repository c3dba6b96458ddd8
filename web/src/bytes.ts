// Bytes as text, and compressed.

type Bytes = Uint8Array<ArrayBuffer>;

/** Takes the URL-safe alphabet too. */
export function fromBase64(text: string): Bytes {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** In the URL-safe alphabet. */
export function toBase64(bytes: Bytes): string {
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function collected(stream: ReadableStream<Bytes>): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function gzip(bytes: Bytes): Promise<Bytes> {
  return collected(new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip")));
}

/** Null if the result would be longer than `limit`. Rejects if the bytes are damaged. */
export async function gunzip(bytes: Bytes, limit = Number.POSITIVE_INFINITY): Promise<Bytes | null> {
  let size = 0;
  const limited = new TransformStream<Bytes, Bytes>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > limit) output.terminate();
      else output.enqueue(chunk);
    },
  });
  const plain = await collected(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limited),
  );
  return size > limit ? null : plain;
}
