// The exhibit folder: as people save its files, its faults, and its founders.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { exhibitFolder } from "./exhibit_files.mjs";
import { root, run, simulate, startServer, temporaryFolder } from "./harness.mjs";
import { startFleet } from "./nats.mjs";

const LOGO = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';
const CLEAN = {
  "exhibit.ini": "title = Südsee; #1 <b>\nlogo = art/logo.svg\naccent = #ff8800\nlanguage = de-AT\n",
  "art/logo.svg": LOGO,
  "texts/de-AT.ini": "name = Deutsch\n[texts]\ntourHunt = „Jagd“\u00a0: los; jetzt\n[founders]\nMöwe = Lachmöwe\n",
  "founders/gull.ini": "name = Möwe\nreplaces = Shark\n[genes]\nhue = 0.25\ntail_span = 0.5\n",
};

const check = (folder) => run("shoald", ["config", "--set", `exhibit.dir=${folder}`]);
const sql = (data, query) => JSON.parse(execFileSync("sqlite3", ["-json", "-readonly", join(data, "shoal.db"), query], { encoding: "utf8" }) || "[]");

test("files as people save them give the clean one's exhibit and world, through a gateway too", async (t) => {
  const saved = exhibitFolder({
    "Exhibit.INI.txt": '\ufeff[Exhibit]\r\n  Title\u00a0=  "Südsee; #1 <b>" ; agreed\r\nLOGO: "Art\\Möwe #2.SVG"  ; ours\r\naccent = RGB(255, 136, 0) # orange\r\nlanguage=de_at\r\nfallback =\r\n',
    "art/mo\u0308we #2.svg": LOGO,
    "Texts/DE_at.ini": "# Texte\rname=Deutsch  # checked\r[ Texts ]\r\tTOURHUNT\t= „Jagd“\u00a0: los; jetzt \u00a0\rtourResident =\r[founders]\rmo\u0308we = Lachmöwe",
    "Texts/._DE_at.ini": "\0\u0005",
    "Texts/DE_at.ini~": "old",
    "Texts/Thumbs.db": "\0",
    "founders/gull.ini": "Name = Möwe\nReplaces = “shark”\n[Genes]\nHue = 0,25 ; green\nTail Span = 50 %\n",
  });
  const { gateways, server } = await startFleet(t, { gateways: 1, fish: 200, settings: { "exhibit.dir": saved } });
  assert.deepEqual(await gateways[0].get("/api/exhibit"), {
    title: "Südsee; #1 <b>",
    logo: "/api/exhibit/logo",
    accent: "#ff8800",
    language: "de-AT",
    fallback: "en",
    languages: { "de-AT": { name: "Deutsch", title: null, texts: { tourHunt: "„Jagd“\u00a0: los; jetzt" }, founders: { Möwe: "Lachmöwe" } } },
  });
  assert.doesNotMatch(server.log, /warning/);
  const logo = await gateways[0].request("/api/exhibit/logo");
  assert.deepEqual([logo.text, logo.headers.get("content-type"), logo.headers.get("content-disposition")], [LOGO, "image/svg+xml", 'attachment; filename="logo.svg"']);
  for (const path of ["/api/exhibit/exhibit.ini", "/api/exhibit/..%2f..%2foperator.token", "/api/exhibit/logo/.."]) assert.equal((await server.request(path)).status, 404, path);

  const hashOf = async (...args) => (await simulate("--fish", 200, "--ticks", 30, ...args)).hash;
  const clean = await hashOf("--set", `exhibit.dir=${exhibitFolder(CLEAN)}`);
  assert.equal(await hashOf("--set", `exhibit.dir=${saved}`), clean);
  assert.notEqual(await hashOf(), clean);
});

test("a fault is named with its file and line, and no path leads out of the folder", async () => {
  const outside = join(temporaryFolder(), "secret.svg");
  writeFileSync(outside, "title = secret");
  const link = (path) => symlinkSync(outside, path);
  const cases = [
    ["exhibit.ini", "\ntitel = x", /exhibit.ini, line 2: .*did you mean 'title'/],
    ["exhibit.ini", "title = a\ntitle = b", /exhibit.ini, line 2: title is also set on line 1/],
    ["exhibit.ini", "title = La mer ; ses bêtes", /exhibit.ini, line 1: .*could start a comment or be text/],
    ["exhibit.ini", "title = Nordsee ;Entwurf", /exhibit.ini, line 1: .*could start a comment or be text/],
    ["exhibit.ini", "title = Nordsee #todo", /exhibit.ini, line 1: .*could start a comment or be text/],
    ["exhibit.ini", "accent = red}body{", /exhibit.ini, line 1: accent must be a colour/],
    ["exhibit.ini", "language = nl", /exhibit.ini, line 1: .*no texts\/nl.ini/],
    ["exhibit.ini", "logo = art/lost.png", /exhibit.ini, line 1: cannot read .*lost.png/],
    ["exhibit.ini", "logo = exhibit.ini", /exhibit.ini, line 1: the logo must be/],
    ["exhibit.ini", `logo = ${outside}`, /exhibit.ini, line 1: .* leads out of the exhibit's folder/],
    ["exhibit.ini", `logo = art/../../../${basename(dirname(outside))}/secret.svg`, /exhibit.ini, line 1: .* leads out/],
    ["exhibit.ini", Buffer.from("title = Südsee", "latin1"), /exhibit.ini, line 1: .*save the file as UTF-8/],
    ["exhibit.ini", Buffer.from("\ufefftitle = Südsee", "utf16le"), /exhibit.ini, line 1: .*save the file as UTF-8/],
    ["exhibit.ini", link, /exhibit.ini leads out/],
    ["art/logo.svg", link, /logo.svg leads out/],
    ["art/logo.svg", "ask marketing", /line 2: .*logo.svg is not the kind of picture that its name says/],
    ["art/logo.svg", Buffer.alloc(3 << 20), /line 2: .*over 2 MB/],
    ["texts/nl.ini", link, /nl.ini leads out/],
    ["texts/nl.ini", (path) => execFileSync("mkfifo", [path]), /nl.ini is not a file/],
    ["texts/Dutch.ini", "", /Dutch.ini: .*name the file like de.ini/],
    ["texts/nl.ini", "[texts]\ntourHnut = x", /nl.ini, line 2: .*did you mean 'tourHunt'/],
    ["texts/nl.ini", "[texts]\ntourHunt = {0} jaagt", /nl.ini, line 2: tourHunt has no value for \{0\}/],
    ["texts/nl.ini", "[texts]\ntourHunt = een\ntweede regel", /nl.ini, line 3: write/],
    ["texts/nl.ini", "[founders]\nMöwen = x", /nl.ini, line 2: there is no founder 'Möwen'/],
    ["founders/cod.ini", "name = Cod\nreplaces = Tuna\n[genes]\nbulk = 1.5", /cod.ini, line 4: bulk must be a number from 0 to 1/],
    ["founders/cod.ini", "name = Cod\nreplaces = Tuna\n[genes]\nbulk = nan", /cod.ini, line 4: bulk must be/],
    ["founders/cod.ini", "name = Cod\nreplaces = Tuna\n[genes]\nblk = 1", /cod.ini, line 4: .*did you mean 'bulk'/],
    ["founders/cod.ini", "name = Cod\n[genes]\nbulk = 1", /cod.ini, line 1: it lacks the gene/],
    ["founders/cod.ini", "name = Cod\nreplaces = Shark", /gull.ini, line 2: Cod already replaces Shark/],
    ["founders/cod.ini", "name = Crab\nreplaces = Tuna", /cod.ini, line 1: another founder is called Crab/],
    ["founders/cod.ini", "name = Cod\nreplaces = Sardine\n[genes]\ntaste_prey = 1\ntaste_plankton = 0", /cod.ini, line 2: .*a hunter can replace only a hunter/],
  ];
  for (const [name, content, cause] of cases) {
    const { status, stdout, stderr } = await check(exhibitFolder({ ...CLEAN, [name]: content }));
    assert.match(stderr, cause);
    assert.ok(status !== 0 && stdout === "", name);
  }
  assert.match((await check(temporaryFolder())).stderr, /has no exhibit.ini/);
  assert.equal((await check(exhibitFolder(CLEAN))).status, 0);
  const strays = await check(exhibitFolder({ "exhibit.ini": "", "de.ini": "", "text/de.ini": "", "logo.svg": LOGO }));
  assert.match(strays.stderr, /text is ignored[^]*de.ini is ignored[^]*logo.svg is ignored/);
});

test("a design becomes a founder of a new world, and of no other; a text that has gone does not stop the server", async (t) => {
  const studio = await startServer(t, { fish: 200 });
  const { stdout } = await studio.shoal("design", "--like", "tuna", "--gene", "hue=0.2", "--founder", "Cod # 2");
  const data = temporaryFolder();
  const folder = exhibitFolder({ "exhibit.ini": "", "founders/cod.ini": stdout, "texts/nl.ini": "[texts]\nlongGone = weg" });
  symlinkSync(folder, join(data, "ours"));
  writeFileSync(join(data, "shoal.ini"), "[exhibit]\ndir = ours\n");
  await simulate("--data", data, "--fish", 400, "--ticks", 1);
  const [cod] = sql(data, "SELECT id, origin, parent_a, diet, (SELECT round(value, 2) FROM further_genes WHERE species_id = id AND gene = 'hue') AS hue FROM species WHERE name = 'Cod # 2'");
  assert.deepEqual(cod, { id: 14, origin: "founder", parent_a: null, diet: "hunter", hue: 0.2 });

  await studio.stop();
  studio.args.push("--set", `exhibit.dir=${folder}`);
  await studio.start();
  assert.match(studio.log, /nl.ini, line 2 is ignored[^]*founders stock only a new one/);
  assert.equal((await studio.get("/api/species/14")).name, "Tuna");
});

test("the example is sound, and stocks a sea with cod, herring and seals", async () => {
  const example = join(root, "deploy/exhibits/north-sea");
  assert.deepEqual(await check(example).then(({ status, stderr }) => [status, stderr]), [0, ""]);
  const data = temporaryFolder();
  await simulate("--data", data, "--fish", 2000, "--for", "20s", "--set", `exhibit.dir=${example}`);
  assert.equal(sql(data, "SELECT 1 FROM species WHERE name IN ('Cod', 'Herring', 'Seal') AND origin = 'founder' AND population").length, 3);
});
