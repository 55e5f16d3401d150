// Building the page. Text only ever goes in as text nodes, so no name can become markup.
import { text, type TextKey } from "../texts.ts";
import { icon, type Icon } from "./icons.ts";

export type Child = Node | string | false | undefined;

/** A piece of the interface. `refresh` comes a few times a second, and `animate` with every picture. */
export interface Part {
  readonly root: HTMLElement;
  refresh?(): void;
  animate?(seconds: number): void;
  dispose?(): void;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => !!child));
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export const box = (className: string, ...children: Child[]): HTMLDivElement =>
  element("div", { className }, ...children);

export const button = (className: string, onclick: () => void, ...children: Child[]): HTMLButtonElement =>
  element("button", { type: "button", className, onclick }, ...children);

/** A button with a picture, and a label that the style sheet may hide. */
export function iconButton(picture: Icon, label: TextKey, onclick: () => void): HTMLButtonElement {
  const made = button("icon-button", onclick, icon(picture), element("span", {}, text(label)));
  return Object.assign(made, { title: text(label), ariaLabel: text(label) });
}

/** Leaves the page alone when nothing has changed. */
export function write(target: HTMLElement, content: string): void {
  if (target.textContent !== content) target.textContent = content;
}

export function panel(name: TextKey, close: () => void, ...children: Child[]): HTMLElement {
  const heading = element("header", {}, element("h2", {}, text(name)), iconButton("close", "close", close));
  return element(
    "section",
    { className: `panel ${name}`, ariaLabel: text(name) },
    heading,
    box("panel-body", ...children),
  );
}

/** Whether this device has a touch screen, and neither a mouse nor (most likely) a keyboard. */
export const touchOnly = (): boolean => matchMedia("(hover: none) and (pointer: coarse)").matches;

/** Gives a canvas as many pixels as it covers, clears it, and returns its context measured in CSS pixels. */
export function freshContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D | null {
  const [width, height] = [
    Math.round(canvas.clientWidth * devicePixelRatio),
    Math.round(canvas.clientHeight * devicePixelRatio),
  ];
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  const context = canvas.getContext("2d");
  context?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context?.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}
