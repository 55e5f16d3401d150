// Every panel on small screens, and what axe-core makes of each.
import axe from "axe-core";
import assert from "node:assert/strict";
import { test } from "node:test";
import { inViewer, sharedBrowser } from "./browser.mjs";
import { openPanel, showSettings, signIn, swipe, visitSmallSea } from "./page.mjs";

const browser = await sharedBrowser();
const SIZES = ["375x553", "390x664", "667x375", "740x340", "844x390", "800x600", "1280x800"];
/** For each panel, something that shows that it has loaded. */
const PANELS = {
  species: ".chart canvas",
  tree: ".diagram > canvas",
  web: ".knot.food",
  clips: ".panel.clips .stack > *",
  lab: ".offspring",
  operate: ".aimed",
  share: ".share .qr",
  help: ".help p",
};

/** Runs in the page: each control that is shown but, even when scrolled to, is off the screen or under something. */
function unreachableControls() {
  const name = (element) =>
    `${element.tagName}.${element.getAttribute("class")} ${element.ariaLabel ?? element.textContent.slice(0, 30)}`;
  const faultOf = (control) => {
    const scroller = control.closest(".panel, .card");
    if (scroller) control.scrollIntoView({ block: "nearest" });
    const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) return "is off the screen";
    // Inset, for round corners.
    const [dx, dy] = [Math.min(8, width / 3), Math.min(8, height / 3)];
    const cover = [left + dx, left + width / 2, right - dx]
      .flatMap((x) => [top + dy, top + height / 2, bottom - dy].map((y) => document.elementFromPoint(x, y)))
      .find((found) => !control.contains(found));
    return cover && `is under ${name(cover)}`;
  };
  return [...document.querySelectorAll("button, input, select, summary, .map, .share .qr")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .flatMap((control) => (faultOf(control) ? [`${name(control)} ${faultOf(control)}`] : []));
}

test("on a phone, upright or on its side", async (t) => {
  // French has the longest words.
  const { server, page } = await visitSmallSea(t, browser, {
    viewport: { width: 390, height: 664 },
    hasTouch: true,
    isMobile: true,
    locale: "fr-FR",
  });
  // Meals are known from the first census on.
  await server.command("speed", { factor: 20 });
  await server.ticks(1200);
  await server.command("speed", { factor: 1 });
  await page.evaluate(axe.source);
  const violations = [];
  const faults = [];
  const resize = async (size) => {
    const [width, height] = size.split("x").map(Number);
    await page.setViewportSize({ width, height });
    await page.waitForFunction((size) => `${innerWidth}x${innerHeight}` === size, size);
    await inViewer(page, (viewer) => viewer.onChange());
  };
  const audit = async (state) => {
    const found = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    for (const { id, impact, nodes } of found.violations) {
      if (impact === "serious" || impact === "critical") violations.push(`${state}: ${id} at ${nodes[0].target}`);
    }
  };
  /** Checks what is open at every size. `needed` must be in sight at each, so that hiding everything cannot pass. */
  const inspect = async (state, needed) => {
    for (const size of SIZES) {
      await resize(size);
      if (!(await page.locator(needed).first().isVisible())) faults.push(`${state} at ${size}: no ${needed}`);
      for (const fault of await page.evaluate(unreachableControls)) faults.push(`${state} at ${size}: ${fault}`);
    }
    await audit(state);
  };
  const showCard = async () => {
    await inViewer(page, (viewer) => viewer.select(3));
    await page.locator(".card dl").waitFor();
  };

  await t.test("no control is covered or off the screen, whichever panel is open", async () => {
    await server.command("event", { name: "whirlpool", x: "50%", y: "50%" });
    await page.locator(".news").waitFor();
    await inspect("the sea", ".map");
    await showCard();
    await inspect("a card", ".menu");

    await openPanel(page, "operate");
    await inspect("signing in", "[type=password]");
    await signIn(page, server.token);
    await page.keyboard.press("Escape");
    for (const [panel, loaded] of Object.entries(PANELS)) {
      await openPanel(page, panel);
      await page.locator(loaded).first().waitFor();
      await inspect(`${panel} after a card`, loaded);
      if (panel === "species") {
        await showCard();
        await inspect("a card after the list", ".card dl");
      } else if (panel === "operate") {
        await page.locator(".aimed").first().click();
        await inspect("aiming", ".hint");
        await showSettings(page);
        await inspect("the settings", ".setting");
      }
      await page.locator(".panel > header button").click();
    }
    await page.locator(".make").click();
    await inspect("the studio", ".tile");
    await page.locator(".go:visible").click();
    await inspect("naming a creature", ".names button");
    await page.locator(".go:visible").click();
    await page.locator(".own-creature .qr").waitFor();
    await inspect("the visitor's creatures", ".own-creature .qr");
    assert.deepEqual(faults, []);
  });

  await t.test("axe-core finds no serious violation in any of those", () => assert.deepEqual(violations, []));

  await t.test("a pinch on a card does not magnify the page", async () => {
    await resize("390x664");
    await showCard();
    const { y } = await page.locator(".card dl").boundingBox();
    await swipe(page, ...[20, 50, 90, 130, 170].map((gap) => [195 - gap, 195 + gap].map((x) => [x, y])));
    await server.ticks(20);
    assert.equal(await page.evaluate(() => visualViewport.scale), 1);
  });

  await t.test("help tells of gestures and tools rather than keys", async () => {
    await inViewer(page, (viewer) => viewer.show("help"));
    const help = await page.locator(".help").textContent();
    assert.match(help, /Pincez à deux doigts[^]*Touchez l’eau pour nourrir/);
    assert.equal(await page.locator(".help kbd").count(), 0);
  });
});
