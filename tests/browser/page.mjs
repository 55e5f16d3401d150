// What the tests of the page's own controls share. They need little of the sea, so it is tiny and barely drawn.
import { inViewer, visit } from "./browser.mjs";

/** Chromium itself reports each attempt to reach a server that is away, and each refused request. */
export const NETWORK_NOISE = /WebSocket connection to .* failed|Failed to load resource/;

export const visitSmallSea = (t, browser, options = {}) =>
  visit(t, browser, { fish: 300, drawing: "fps=8&resolution=0.1", reducedMotion: "reduce", ...options });

export const buttonOf = (within, name) => within.getByRole("button", { name, exact: true });

/** Opens a panel from the menu. */
export const openPanel = (page, name) => page.locator(`.menu [data-panel=${name}]`).click();

export const noticeOf = (page, hasText) => page.locator(".notice", { hasText });

export async function signIn(page, token) {
  await page.locator(".operate [type=password]").fill(token);
  await page.keyboard.press("Enter");
}

/** Turns the operator's panel to its actions. */
export const showActions = (page) => page.locator(".tabs button").first().click();

/** Turns the operator's panel to its settings, and unfolds them all. */
export async function showSettings(page) {
  await page.locator(".tabs button").last().click();
  await page.locator(".operate details").first().waitFor();
  await page
    .locator(".operate details")
    .evaluateAll((sections) => sections.forEach((section) => (section.open = true)));
}

export const settingOf = async (server, key) => (await server.get(`/api/settings?key=${key}`)).settings[0].value;

/** Makes the page believe that its tab has been hidden or shown. */
export const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

/** Puts fingers down at the first points, moves them through the rest and lifts them. A step is `[[x, y], ...]`. */
export async function swipe(page, ...steps) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  for (const [index, points] of steps.entries()) await touch(index === 0 ? "touchStart" : "touchMove", points);
  await touch("touchEnd", []);
  await session.detach();
}

/** Starts afresh with a panel, or none, and the species of that id chosen, or none. */
export const startAfresh = (page, panel, id) =>
  inViewer(
    page,
    (viewer, wanted) => {
      viewer.show();
      viewer.select();
      viewer.select(wanted.id);
      viewer.show(wanted.panel);
    },
    { panel, id },
  );
