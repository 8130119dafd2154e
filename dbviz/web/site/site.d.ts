// What Python sends the site's host. export/site/guest.py declares the same shapes.
import type { Control } from "../payloads.js";

export interface SitePage {
  path: string;
  query: string;
  saved: string;
  notices: string[];
  controls: Control[];
  views: Record<string, object>;
  below: string;
  leads: Record<string, string>;
}

/** Written into every page by export/site/build.py. Folders are relative to the site's root. */
export type Plan = { places: Record<string, string>; python: string; pages: Record<string, number> };
