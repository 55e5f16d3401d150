// Where there is to go: a map with names, the best sights of the moment, and each kind of place.
import { css, fromHex } from "../art/colour.ts";
import { nameInSlot } from "../species-names.ts";
import type { Sight } from "../stream/scene.ts";
import { text } from "../texts.ts";
import type { PlaceName } from "../view/places.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "./dom.ts";
import { PLACE_COLOURS } from "./map-painting.ts";
import { seaMap, SIGHTS_MARKED } from "./sea-map.ts";

/** A shoal's number is an estimate, and changes all the time. */
export const describeSight = ({ kind, count }: Sight): string =>
  text(kind === "attack" ? "sightAttack" : "sightShoal", Number(count.toPrecision(2)));

export function placesPanel(viewer: Viewer): Part {
  const { sightseeing, scene } = viewer;
  // A panel that takes up much of the screen would hide what the visitor has asked to see.
  const leave = () => root.offsetWidth > innerWidth * 0.4 && viewer.show();
  const map = seaMap(viewer, leave);
  const destination = (go: () => void) => {
    const [mark, name, note] = [box("mark"), element("strong"), element("small")];
    const depart = () => {
      go();
      leave();
    };
    return { mark, name, note, root: button("destination", depart, mark, name, note) };
  };

  const sightRows = Array.from({ length: SIGHTS_MARKED }, (_, index) =>
    destination(() => sightseeing.watch(listedSights[index])),
  );
  const placeRow = (place: PlaceName) => {
    const row = destination(() => sightseeing.visit(place));
    row.mark.style.background = css(fromHex(PLACE_COLOURS[place]));
    write(row.name, text(`place ${place}`));
    write(row.note, text(`about ${place}`));
    return row.root;
  };
  const sights = box("sights", element("h3", {}, text("newsEvent")), ...sightRows.map((row) => row.root));
  const places = box("kinds");
  const root = panel("places", () => viewer.show(), map.root, places, sights);
  let listedPlaces: PlaceName[] = [];
  let listedSights: readonly Sight[] = [];

  return {
    root,
    refresh() {
      map.refresh?.();
      if (listedPlaces.join() !== sightseeing.places.join()) fill(places, ...sightseeing.places.map(placeRow));
      listedPlaces = sightseeing.places;
      listedPlaces.forEach((place, index) => (places.children[index].ariaCurrent = `${place === sightseeing.place}`));
      listedSights = sightseeing.sights;
      sights.hidden = listedSights.length === 0;
      sightRows.forEach((row, index) => {
        const sight = listedSights[index] as Sight | undefined;
        row.root.hidden = !sight;
        if (!sight) return;
        row.mark.className = `mark ring ${sight.kind}`;
        write(row.name, nameInSlot(scene, sight.slot));
        write(row.note, describeSight(sight));
      });
    },
  };
}
