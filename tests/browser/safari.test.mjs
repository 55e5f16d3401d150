// The viewer uses nothing that the oldest browser with WebGL2 lacks, by MDN's data. The language and its library are
// checked by tsc and esbuild; this checks the DOM and CSS, which they do not know by version.
import * as csstree from "css-tree";
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { bundle, OLDEST_SAFARI } from "../../client/web/embed/bundle.mjs";
import { root } from "../system/harness.mjs";

const { api, css } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const viewer = join(root, "client/web");

/** Without these the page looks a little plainer, and works the same. */
const COSMETIC = new Set([
  "accent-color",
  "overscroll-behavior",
  "scrollbar-width",
  "overflow-wrap",
  "text-align-last",
  ":focus-visible",
]);

/** Partial support counts, and so does support under the prefix that esbuild adds to CSS. */
function isMissing(feature, prefixWillDo = false) {
  const inTime = ({ version_added: version, prefix, alternative_name: otherName, flags }) =>
    version &&
    !flags &&
    (prefixWillDo || !(prefix ?? otherName)) &&
    parseFloat(version.replace("≤", "")) <= OLDEST_SAFARI;
  const support = feature?.__compat?.support;
  return !!support && [support.safari, support.safari_ios].every((history) => ![history].flat().some(inTime));
}

function compile(files) {
  const { config } = ts.readConfigFile(join(viewer, "tsconfig.json"), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, viewer);
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => files[name] ?? ts.sys.readFile(name);
  return ts.createProgram([...fileNames, ...Object.keys(files)], options, host);
}

/** Each use of an interface or a member of the DOM that is missing, as "file: name". */
function missingFromDom(program) {
  const checker = program.getTypeChecker();
  const isDom = (symbol) => symbol?.declarations?.some((at) => /lib\.dom\./.test(at.getSourceFile().fileName));
  // MDN lists a mixin's members under each interface that has it, so every base of the owner is tried.
  const namesOf = (type) =>
    type.isUnion() ? type.types.flatMap(namesOf) : [type.symbol?.name, ...(type.getBaseTypes() ?? []).flatMap(namesOf)];
  const member = (type, name) => {
    const owners = type ? namesOf(checker.getApparentType(type)) : [];
    const features = owners.map((owner) => api[owner]?.[name] ?? api[owner]?.[`${name}_static`]);
    return features.find(Boolean) ?? api.Element[name];
  };
  const featureOf = (node) => {
    const { parent, text: name } = node;
    if (ts.isPropertyAssignment(parent) && parent.name === node) {
      const wanted = checker.getContextualType(parent.parent)?.getNonNullableType();
      return isDom(wanted?.getProperty(name)) && (api.HTMLElement[name] ?? api.Element[name]);
    }
    if (!isDom(checker.getSymbolAtLocation(node)) || ts.isTypeReferenceNode(parent)) return undefined;
    if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) return api[name] ?? api.Window[name];
    const owner = checker.getTypeAtLocation(parent.expression).getNonNullableType();
    return api[parent.expression.getText()]?.[`${name}_static`] ?? member(owner, name);
  };
  const missing = [];
  for (const file of program.getSourceFiles().filter(({ isDeclarationFile }) => !isDeclarationFile)) {
    const visit = (node) => {
      if (ts.isIdentifier(node) && isMissing(featureOf(node)))
        missing.push(`${relative(viewer, file.fileName)}: ${node.text}`);
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return missing;
}

function missingFromCss(sheet) {
  const functions = { ...css.types, ...css.types.color, ...css.types.gradient };
  const missing = new Set();
  const check = (label, feature) =>
    isMissing(feature, true) && !COSMETIC.has(label.split(": ")[0]) && missing.add(label);
  csstree.walk(csstree.parse(sheet), function ({ type, name, property, unit }) {
    const within = this.declaration?.property;
    if (type === "Declaration" && this.atrule?.name !== "font-face") check(property, css.properties[property]);
    if (type === "Identifier" && within) check(`${within}: ${name}`, css.properties[within]?.[name]);
    if (type === "Function") check(`${name}()`, functions[name]);
    if (type === "Atrule") check(`@${name}`, css["at-rules"][name]);
    if (type.startsWith("Pseudo") && !name.startsWith("-")) check(`:${name}`, css.selectors[name]);
    if (type === "Dimension" && /^[dls]v[hw]$/.test(unit))
      check(unit, css.types.length.viewport_percentage_units_dynamic);
  });
  return [...missing];
}

test(`the viewer's scripts need nothing newer than Safari ${OLDEST_SAFARI}`, () => {
  const sample = join(viewer, "sample.ts");
  const program = compile({
    [sample]: `AbortSignal.timeout(1); structuredClone([1].toReversed()); document.body.inert = true;
      document.createElement("canvas").getContext("2d")?.roundRect(0, 0, 1, 1); export {};`,
  });
  const errors = program.getSemanticDiagnostics(program.getSourceFile(sample));
  assert.match(String(errors.map(({ messageText }) => messageText)), /'toReversed' does not exist/);
  assert.deepEqual(
    missingFromDom(program),
    ["timeout", "structuredClone", "inert", "roundRect"].map((name) => `sample.ts: ${name}`),
  );
});

test(`the viewer's styles need nothing newer than Safari ${OLDEST_SAFARI}`, async () => {
  const sample = "a:has(b) { color: color-mix(in srgb, red, blue); height: 1dvh; overflow: clip }";
  assert.deepEqual(missingFromCss(sample), [":has", "color-mix()", "dvh", "overflow: clip"]);
  const sheets = (await bundle()).filter(({ path }) => path.endsWith(".css"));
  assert.deepEqual(sheets.map(({ bytes }) => missingFromCss(String(bytes))), [[], []]);
});
