// Downloads the game's files, each of which is a zlib stream.

import { ask } from "./messages.js";

/** Gives a file's contents. While it fails, the player is told and can try again. */
export async function download(address, onBytes = () => {}) {
  const url = new URL(address.split("/").map(encodeURIComponent).join("/"), import.meta.url);
  for (let cache = "default"; ; cache = "reload") {
    let received = 0;
    const counter = new TransformStream({
      transform(chunk, stream) {
        onBytes((received += chunk.length));
        stream.enqueue(chunk);
      },
    });
    try {
      const response = await fetch(url, { cache });
      if (!response.ok) throw new Error(`status ${response.status}`);
      const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"));
      return new Uint8Array(await new Response(unpacked).arrayBuffer());
    } catch (error) {
      console.warn(`Cannot download ${url}: ${error}`);
      await ask("A part of the game could not be downloaded. Check your connection.", "Try again");
    }
  }
}
