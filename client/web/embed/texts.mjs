// The page's texts: for the server, which checks an exhibit's against them, and as a template for whoever translates.
import { build } from "esbuild";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const source = (path) => fileURLToPath(new URL(`../src/${path}`, import.meta.url));

async function load(path) {
  const { outputFiles } = await build({ entryPoints: [source(path)], bundle: true, write: false, format: "esm" });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

/** Maps each key to its text in English, French and Spanish. */
export async function loadTexts() {
  return (await load("texts.ts")).TEXTS;
}

const TEMPLATE_HEAD = `# Every text of Shoal's pages, in English. To add a language to an exhibit, save this file in the exhibit's folder as
# texts/TAG.ini, such as texts/de.ini or texts/pt-BR.ini, in UTF-8, and translate what follows each "=".
#
# - A text that is left out, or left empty, falls back: to the base language, the exhibit's fallback, and English.
# - {0}, {1} and {2} stand for names and numbers. Keep them, in any order.
# - A text is one line of plain words. Markup is shown as it is typed. Put it in "quotes" if it holds a lone # or ;.
# - A file named en.ini, fr.ini or es.ini changes that language's own texts.
#
# Check it with: shoald config --set exhibit.dir=FOLDER

# The language's name for itself.
name = English
# The exhibit's title in this language, if it is not that of exhibit.ini.
title =
`;

const lines = (table) => Object.entries(table).map(([key, [english]]) => `${key} = ${english}\n`).join("");

/** Each table is headed by the first line of its file. */
async function template(texts) {
  let written = `${TEMPLATE_HEAD}\n[texts]\n`;
  for (const file of readdirSync(source("texts")).sort()) {
    const table = Object.values(await load(`texts/${file}`)).find((each) => Object.keys(each).every((key) => key in texts));
    if (table) written += `\n#${/^\/\/(.*)/.exec(readFileSync(source(`texts/${file}`), "utf8"))?.[1] ?? ""}\n${lines(table)}`;
  }
  const { FOUNDER_NAMES } = await load("texts/founders.ts");
  return `${written}\n[founders]\n\n# Add a line for each of the exhibit's own, by the name in its file.\n${lines(FOUNDER_NAMES)}`;
}

/** Returns the files to serve, as `bundle` does. */
export async function textFiles() {
  const texts = await loadTexts();
  const english = Object.entries(texts).map(([key, [text]]) => [key, text]);
  const unfit = english.find(([key, text]) => /[=:]/.test(key) || text.includes("\n"));
  if (unfit) throw new Error(`the text "${unfit[0]}" would not fit an exhibit's file: it has = or : in its key, or two lines`);
  return [
    { path: "/texts.json", contentType: "application/json", bytes: Buffer.from(JSON.stringify(Object.fromEntries(english))) },
    { path: "/texts/en.ini", contentType: "text/plain; charset=utf-8", bytes: Buffer.from(await template(texts)) },
  ];
}
