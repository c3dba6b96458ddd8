// The sites' signs, as in the program's pictures: paths to fill in a square of side 24, by a site's number.

export const siteGlyphs = [
  "",
  "M7 5l5 5 5-5 2 2-5 5 5 5-2 2-5-5-5 5-2-2 5-5-5-5z",
  "M5 6h14l-7 13z",
  "M10.5 5h3v5.5H19v3h-5.5V19h-3v-5.5H5v-3h5.5z",
  "M12 5a7 7 0 1 0 .01 0zm0 3a4 4 0 1 1-.01 0z",
  "M12 12H4a8 8 0 0 1 4-7zl4-7a8 8 0 0 1 4 7zl4 7a8 8 0 0 1-8 0z",
];
