// Replaces each file in the current directory with its Zstandard frame.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { constants, zstdCompressSync } from "node:zlib";

for (const name of readdirSync(".")) {
  const content = readFileSync(name);
  // With the size in the frame's header, the decoder allocates its output once.
  const options = { params: { [constants.ZSTD_c_compressionLevel]: 19 }, pledgedSrcSize: content.length };
  writeFileSync(name, zstdCompressSync(content, options));
}
