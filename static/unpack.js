// Decodes the compressed data that `packaging/compression.mjs` writes into the scripts.
/* exported unpackBytes */

const GZIP_MAGIC_BYTE = 0x1f;
/** The xz decoder is synchronous, so it yields to the event loop at this interval. */
const UNPACK_SLICE_MILLIS = 25;

/**
 * @param {string} base64
 * @returns {Uint8Array<ArrayBuffer>}
 */
function decodeBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/**
 * Resolves in a later task. Unlike a timer, a message is not throttled in a background tab.
 * @returns {Promise<void>}
 */
function yieldToEventLoop() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * Decompresses `base64`, which encodes an xz or gzip stream, into a new buffer.
 * @param {string} base64
 * @returns {Promise<ArrayBuffer>}
 */
async function unpackBytes(base64) {
  const packed = decodeBase64(base64);
  // A `Blob` is avoided because its quota may be exhausted or, in a private window, small.
  const input = new ReadableStream({
    start(controller) {
      controller.enqueue(packed);
      controller.close();
    },
  });
  const isGzip = packed[0] === GZIP_MAGIC_BYTE;
  const stream = isGzip ? input.pipeThrough(new DecompressionStream("gzip")) : new XzReadableStream(input);
  const reader = stream.getReader();
  /** @type {Uint8Array[]} */
  const chunks = [];
  let deadline = performance.now() + UNPACK_SLICE_MILLIS;
  for (let result = await reader.read(); !result.done; result = await reader.read()) {
    chunks.push(result.value);
    if (performance.now() > deadline) {
      await yieldToEventLoop();
      deadline = performance.now() + UNPACK_SLICE_MILLIS;
    }
  }
  const output = new Uint8Array(chunks.reduce((byteCount, chunk) => byteCount + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    output.set(chunk, offset);
    offset += chunk.length;
  }
  return output.buffer;
}
