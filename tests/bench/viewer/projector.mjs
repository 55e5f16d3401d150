// Draws recordings with the viewer's own decoder and renderer, at exactly 60 ticks to a second.
import { bundle } from "../../../client/web/embed/bundle.mjs";
import { root } from "../../system/harness.mjs";

/** Runs in the page. */
function setUp({ width, height }) {
  const { Composition, createDecoder, decode, Renderer } = globalThis.viewer;
  const canvas = Object.assign(globalThis.document.createElement("canvas"), { width, height });
  const composition = new Composition();
  const renderer = new Renderer(canvas.getContext("webgl2", { antialias: false, alpha: false }), composition, Infinity);
  let decoder, pending, sea, now;

  globalThis.load = (recording) => {
    [decoder, pending, sea, now] = [createDecoder(), recording.frames, recording.sea, recording.frames[0].tick];
  };
  globalThis.shoot = ({ tick, view }) => {
    const viewport = { view, whole: view, sea, pixel: view.width / width, seconds: 1 / 60, reducedMotion: false };
    for (; now <= tick; now++) {
      while (pending[0]?.tick < now) {
        const frame = decode(Uint8Array.from(atob(pending.shift().bytes), (byte) => byte.charCodeAt(0)));
        if (frame.clock) frame.clock.speed = 1;
        decoder.apply(frame, (now * 1000) / 60);
      }
      decoder.lookAt(view);
      decoder.advance((now * 1000) / 60);
      // Tails and turns are eased from one picture to the next.
      if (tick - now < 30) composition.prepare(decoder.scene, viewport, []);
    }
    renderer.draw(decoder.scene, { ...viewport, seconds: 0 }, []);
    return canvas.toDataURL();
  };
}

/** Runs in the page. */
async function layOut({ pictures, columns, width }) {
  const { document, Image } = globalThis;
  const [gap, height] = [6, (width * 9) / 16];
  const canvas = document.createElement("canvas");
  canvas.width = columns * (width + gap) + gap;
  canvas.height = Math.ceil(pictures.length / columns) * (height + gap) + gap;
  const context = canvas.getContext("2d");
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { fillStyle: "#fffa", font: "12px sans-serif", imageSmoothingQuality: "high" });
  for (const [index, { url, caption }] of pictures.entries()) {
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    const [x, y] = [gap + (index % columns) * (width + gap), gap + Math.floor(index / columns) * (height + gap)];
    context.drawImage(image, x, y, width, height);
    context.fillText(caption, x + 8, y + height - 8);
  }
  return canvas.toDataURL("image/jpeg", 0.88);
}

export const bytesOf = (url) => Buffer.from(url.split(",")[1], "base64");

/** Pictures are `width` pixels wide, 16 by 9, and are given as data URLs. */
export async function openProjector(browser, width) {
  const contents = `export { decode } from "@msgpack/msgpack";
    export { createDecoder } from "./src/stream/decoder.ts";
    export { Composition } from "./src/render/composition.ts";
    export { Renderer } from "./src/render/renderer.ts";`;
  const stdin = { contents, resolveDir: `${root}/client/web` };
  const files = await bundle("", { entryPoints: [], stdin, format: "iife", globalName: "viewer" });
  const page = await browser.newPage();
  await page.addScriptTag({ content: String(files.at(-1).bytes) });
  await page.evaluate(setUp, { width, height: (width * 9) / 16 });
  return {
    load: (recording) => page.evaluate((json) => globalThis.load(JSON.parse(json)), JSON.stringify(recording)),
    /** The recording at a tick, no earlier than the last. */
    shoot: (tick, view) => page.evaluate((shot) => globalThis.shoot(shot), { tick, view }),
    /** `pictures` are `{url, caption}`. */
    sheet: (pictures, columns, cell) => page.evaluate(layOut, { pictures, columns, width: cell }),
  };
}
