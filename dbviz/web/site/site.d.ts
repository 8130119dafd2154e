// What Python sends the site's host. export/site/guest.py declares the same shapes.
import type { Card } from "../payloads.js";

export interface Control {
  kind: "menu" | "list" | "switch" | "button" | "words";
  label: string;
  event?: string;
  value?: string | boolean;
  options?: [value: string, title: string][];
}

export interface SitePage {
  path: string;
  query: string;
  saved: string;
  notices: string[];
  icons: Card[];
  controls: Control[];
  views: Record<string, object>;
  below: string;
  leads: Record<string, string>;
}

/** Written into every page by export/site/build.py. Folders are relative to the site's root. */
export type Plan = { places: Record<string, string>; python: string; pages: Record<string, number> };
