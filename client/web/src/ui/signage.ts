// What a screen in a gallery adds: a legend, a code to join by, a caption and a sentence for children.
import { contains } from "../maths.ts";
import { nameInSlot, speciesName } from "../species-names.ts";
import type { SpeciesLook } from "../stream/scene.ts";
import { text } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, element, fill, write, type Part } from "./dom.ts";
import { explanation } from "./explanation.ts";
import { qrCode } from "./icons.ts";
import { describeSight } from "./places-panel.ts";
import { portraitOf } from "./portraits.ts";

const LEGEND_ENTRIES = 6;
const LEGEND_MS = 5000;

/** The species that take up most of the picture. */
function prominent({ scene, camera, living }: Viewer): SpeciesLook[] {
  const { rows, x, y, alpha, slot, length } = scene.animals;
  const { view } = camera;
  const weights = scene.populations.map((count) => count * 1e-6);
  for (let row = 0; row < rows; row++) {
    if (contains(view, x[row], y[row])) weights[slot[row]] += alpha[row] * length[row] ** 2;
  }
  const ranked = living.sort((a, b) => weights[b.slot] - weights[a.slot]);
  const seen = ranked.filter((look) => weights[look.slot] > 10);
  return (seen.length > 0 ? seen : ranked).slice(0, LEGEND_ENTRIES).sort((a, b) => a.id - b.id);
}

/** What the tour is showing: a line, and a name under it. */
function caption({ tour, follower, sightseeing, scene }: Viewer): [string, string] {
  const row = follower.following === undefined ? -1 : scene.animals.find(follower.following);
  const followed = row < 0 ? "" : nameInSlot(scene, scene.animals.slot[row]);
  const { sight } = sightseeing;
  switch (tour.theme) {
    case "sight":
      return sight ? [describeSight(sight), nameInSlot(scene, sight.slot)] : ["", ""];
    case "place":
      return tour.place ? [text(`about ${tour.place}`), text(`place ${tour.place}`)] : ["", ""];
    case "hunt":
      return [text("tourHunt"), followed];
    case "newcomer":
      return [text("tourNewcomer"), followed];
    case "resident":
      return [followed && text("tourResident"), followed];
    case "sea":
      return [text("wholeSea"), ""];
    case "show":
    case "clip":
    case undefined:
      return ["", ""];
  }
}

export function signage(viewer: Viewer): Part {
  const legend = box("legend glass");
  const join = box("join glass");
  const [theme, name] = [element("small"), element("strong")];
  const invitation = element("span");
  const sentence = explanation(viewer);
  let entries = new Map<SpeciesLook, HTMLElement>();
  let listedAt = -Infinity;
  let address = "";
  const entry = (look: SpeciesLook) =>
    entries.get(look) ?? box("entry", portraitOf(look, 64, 38), element("span", {}, speciesName(look)));

  return {
    root: box("signage", legend, box("captions", box("caption", theme, name), sentence.root), join),
    refresh() {
      if (!viewer.arrived) return;
      if (performance.now() - listedAt > LEGEND_MS) {
        listedAt = performance.now();
        entries = new Map(prominent(viewer).map((look) => [look, entry(look)]));
        fill(legend, ...entries.values());
      }
      if (address !== viewer.publicUrl) {
        address = viewer.publicUrl;
        fill(join, qrCode(address), invitation);
      }
      write(invitation, text(viewer.connection.welcome?.role === "viewer" ? "watchByPhone" : "joinByPhone"));
      sentence.refresh?.();
      const [line, subject] = caption(viewer);
      write(theme, line);
      write(name, subject);
      const told = viewer.narrator.current?.subject;
      sentence.root.classList.toggle("named-above", !!told && speciesName(told) === subject);
    },
  };
}
