// The drawing of a creature from its genes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkGenes, GENES_HEADER } from "../../client/web/embed/genes.mjs";
import { sharedBrowser } from "./browser.mjs";
import { openStudio } from "./studio.mjs";

const studio = await openStudio(await sharedBrowser());

/** Runs `probe` in the page with a function that gives the mean difference, in [0, 1], of two genomes' sheets. */
const withSheets = (probe) =>
  studio.evaluate(`(${probe})((...genomes) => {
    const [a, b] = genomes.map((genes) => {
      const figure = new Figure({ genes, hue: 0.55, saturation: 0.6 });
      figure.bounds = { x: -1, y: -0.7, width: 2, height: 1.4 };
      const sheet = figure.sheet(48);
      return sheet.getContext("2d").getImageData(0, 0, sheet.width, sheet.height).data;
    });
    const level = (image, at) => (at % 4 === 3 ? image[at] : (image[at] * image[at | 3]) / 255);
    return a.reduce((sum, _, at) => sum + Math.abs(level(a, at) - level(b, at)), 0) / a.length / 255;
  })`);

test("the build refuses genes that are not the protocol's", async () => {
  await checkGenes();
  await assert.rejects(
    checkGenes(GENES_HEADER.replace('"tail_fork"', '"tail_notch"')),
    /6 is tailNotch .* but tailFork/,
  );
  await assert.rejects(checkGenes(`${GENES_HEADER} X(GENE_GILLS, "gills")`), /28 is gills .* but absent/);
});

test("each of the 28 genes changes an ordinary fish", async () => {
  const changes = await withSheets((difference) => {
    const fish = [
      50, 45, 50, 30, 40, 40, 50, 50, 40, 40, 40, 50, 50, 50, 0, 60, 0, 0, 0, 0, 0, 0, 0, 70, 50, 70, 10, 50,
    ].map((gene) => gene / 100);
    return fish.map((_, gene) => difference(fish.with(gene, 0.1), fish.with(gene, 0.7 + (gene === 23 ? 0 : 0.2))));
  });
  assert.equal(changes.length, 28);
  assert.deepEqual(
    changes.flatMap((change, gene) => (change > 1e-5 ? [] : [gene])),
    [],
  );
});

test("a close relative looks far more alike than a stranger, whatever the genes", async () => {
  const ratios = await withSheets((difference) => {
    let state = 1;
    const genome = () => Array.from({ length: 28 }, () => ((state = (state * 16807) % 2147483647) / 2147483647) ** 2);
    return Array.from({ length: 12 }, () => {
      const [own, stranger] = [genome(), genome()];
      const relative = own.map((gene, index) => gene + (stranger[index] - gene) * 0.01);
      return difference(own, relative) / difference(own, stranger);
    });
  });
  assert.ok(Math.max(...ratios) < 0.25, `ratios were ${ratios}`);
});
