// Everything that can be in the water changes the picture.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import {
  centreOnAnimal,
  inViewer,
  pixelsChanged,
  seaPixels,
  sharedBrowser,
  stillPicture,
  untilViewer,
  visit,
} from "./browser.mjs";

const browser = await sharedBrowser();

test("every object, food, mood and event is drawn", async (t) => {
  const { server, page } = await visit(t, browser, {
    viewport: { width: 240, height: 160 },
    drawing: "fps=30&resolution=1",
    link: "x=1400&y=500&zoom=0.5",
  });
  const catalog = await server.get("/api/catalog");
  await server.command("pause");
  await centreOnAnimal(page);
  const plain = await stillPicture(server, page);
  const shows = (what, before) =>
    until(`${what} to show`, async () => pixelsChanged(before, await seaPixels(page)) > 3, 20_000);

  // A paused world cannot be put in every state, so these alter the scene between the decoder and the renderer.
  await inViewer(page, (viewer) => {
    const advance = viewer.decoder.advance.bind(viewer.decoder);
    viewer.decoder.advance = (now) => {
      advance(now);
      viewer.alter?.(viewer.scene);
    };
  });
  const looks = new Map(catalog.events.map((event) => [event.look, event]));
  for (const { look, colour } of looks.values()) {
    await inViewer(
      page,
      (viewer, event) => {
        const { tick } = viewer.scene;
        const share = event.look === "wave" ? viewer.camera.x / viewer.camera.sea.width : 0.5;
        const startTick = tick - share * 6000;
        viewer.alter = (scene) =>
          (scene.events = [
            {
              ...event,
              x: viewer.camera.x,
              y: viewer.camera.y,
              radius: 40,
              strength: 1,
              startTick,
              endTick: startTick + 6000,
            },
          ]);
      },
      { id: -1, name: look, look, colour, global: false },
    );
    assert.ok(pixelsChanged(plain, await seaPixels(page)) > 20, `${look} does not show`);
  }
  for (const mood of ["courting", "afraid", "chase", "frenzy"]) {
    const wear = (name) =>
      inViewer(
        page,
        (viewer, index) => {
          viewer.alter = (scene) => {
            scene.events = [];
            scene.animals.mood.fill(index);
          };
        },
        catalog.moods.indexOf(name),
      );
    await wear("calm");
    const calm = await stillPicture(server, page);
    await wear(mood);
    await shows(mood, calm);
  }

  const place = await inViewer(page, ({ camera: { x, y } }) => ({ x, y }));
  for (const kind of catalog.foods) {
    const before = await stillPicture(server, page);
    await server.command("feed", { ...place, kind, amount: 30 });
    await shows(kind, before);
  }
  for (const kind of catalog.objects) {
    const before = await stillPicture(server, page);
    const { data } = await server.command("place", { ...place, kind, size: 30 });
    await shows(kind, before);
    await server.command("remove", { id: data.id });
    await untilViewer(page, ({ scene }, id) => scene.objects.find(id) < 0, data.id);
  }
});
