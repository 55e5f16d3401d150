// A creature's portrait as a picture to save.
import { portrait } from "../art/creature/figure.ts";
import { habitat } from "../art/habitat.ts";
import { appearanceOfGenes, type GeneMap } from "../creatures/genes.ts";
import { download } from "../ui/download.ts";

const [WIDTH, HEIGHT] = [1600, 1200];
const FONT = "italic 120px Newsreader, Georgia, serif";

export async function savePortrait(name: string, genes: GeneMap, place: string): Promise<void> {
  const canvas = habitat(place, WIDTH, HEIGHT);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.resetTransform();
  pen.drawImage(portrait(appearanceOfGenes(genes), WIDTH * 0.7, HEIGHT * 0.6), WIDTH * 0.15, HEIGHT * 0.22);
  Object.assign(pen, { font: FONT, textAlign: "center", fillStyle: "white", shadowColor: "#001a38a0", shadowBlur: 24 });
  pen.fillText(name, WIDTH / 2, HEIGHT * 0.16, WIDTH * 0.9);
  const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (picture) download(`${name}.png`, picture);
}
