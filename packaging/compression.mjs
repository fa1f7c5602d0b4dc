// Compresses the binary files that the scripts contain. `static/unpack.js` is the inverse.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const CACHE_DIRECTORY = "target/package-cache";
// The decoder supports only CRC32. With one thread the output is a single block, on every machine.
const XZ_ARGUMENTS = ["--stdout", "--threads=1", "--check=crc32", "--lzma2=preset=9e,dict=16MiB,lc=4,pb=0"];

/** `SEARCHLAB_COMPRESSION=gzip` saves seconds in each rebuild, and makes the page about 40% larger. */
const IS_GZIP = process.env.SEARCHLAB_COMPRESSION === "gzip";

/**
 * @param {string | Uint8Array} content
 * @returns {string}
 */
export function hashContent(content) {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}

/**
 * Returns `bytes` compressed, in base64. The latest result for each `name` is cached.
 * @param {string} name
 * @param {Buffer} bytes
 * @returns {string}
 */
export function packBytes(name, bytes) {
  const directory = join(CACHE_DIRECTORY, IS_GZIP ? "gzip" : "xz", name);
  const path = join(directory, hashContent(hashContent(bytes) + XZ_ARGUMENTS.join()));
  if (!existsSync(path)) {
    const packed = IS_GZIP
      ? gzipSync(bytes, { level: 1 })
      : execFileSync("xz", XZ_ARGUMENTS, { input: bytes, maxBuffer: Infinity });
    mkdirSync(directory, { recursive: true });
    for (const staleName of readdirSync(directory)) rmSync(join(directory, staleName));
    // An interrupted build must not leave a truncated entry.
    writeFileSync(`${path}.tmp`, packed);
    renameSync(`${path}.tmp`, path);
  }
  return readFileSync(path, "base64");
}
