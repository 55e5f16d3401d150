export type { Accent, Viewport as Shot } from "./viewport.ts";
