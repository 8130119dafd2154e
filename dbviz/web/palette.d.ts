// assets.py writes palette.js from figures/theme.py.

/** Each light colour's partner in the dark theme. */
declare const DARK: Record<string, string>;
export default DARK;
