// How a character of output looks, packed into a number. From the lowest bits up: the colour and the background, each
// as one more than its place in a terminal's palette of 256; the attributes; and a class of the page's own.

const COLOUR_BITS = 9;
const COLOUR_MASK = (1 << COLOUR_BITS) - 1;
const [FOREGROUND, BACKGROUND] = [0, COLOUR_BITS];
const FIRST_ATTRIBUTE = 2 * COLOUR_BITS;
const FIRST_CLASS_BIT = 24;

/** With the codes of ECMA-48's Select Graphic Rendition that turn each on and off. */
const ATTRIBUTES = [
  { name: "bold", on: 1, off: 22 },
  { name: "faint", on: 2, off: 22 },
  { name: "italic", on: 3, off: 23 },
  { name: "underlined", on: 4, off: 24 },
  { name: "inverse", on: 7, off: 27 },
  { name: "struck", on: 9, off: 29 },
].map((each, index) => ({ ...each, bit: 1 << (FIRST_ATTRIBUTE + index) }));

/** After 16 named colours, the palette has a cube with these levels of red, green and blue, and then 24 greys. */
const LEVELS = [0, 95, 135, 175, 215, 255];
const [FIRST_OF_CUBE, FIRST_GREY] = [16, 232];

const classes = ["", "standard-error"];

export function styleOfClass(name: string): number {
  if (!classes.includes(name)) classes.push(name);
  return classes.indexOf(name) << FIRST_CLASS_BIT;
}

function nearestInCube(channels: number[]): number {
  const levelOf = (value: number) => LEVELS.findIndex((level, at) => !(value > (level + LEVELS[at + 1]) / 2));
  return FIRST_OF_CUBE + channels.reduce((index, value) => index * LEVELS.length + levelOf(value), 0);
}

/** The style after `ESC [ parameters m`. */
export function afterRendition(style: number, parameters: string): number {
  const paint = (layer: number, index = -1) => {
    style = (style & ~(COLOUR_MASK << layer)) | ((Math.min(index, 255) + 1) << layer);
  };
  const groups = parameters.split(";").map((group) => group.split(":").map(Number));
  while (groups.length > 0) {
    const [code, ...details] = groups.shift()!;
    const layer = (code >= 40 && code < 50) || code >= 100 ? BACKGROUND : FOREGROUND;
    if (code === 0) style = 0;
    else if (code === 39 || code === 49) paint(layer);
    else if (code === 38 || code === 48 || code === 58) {
      const [form, ...values] = details.length > 0 ? details : groups.splice(0, groups[0]?.[0] === 2 ? 4 : 2).flat();
      // 58 is the colour of underlines.
      if (code !== 58) paint(layer, form === 2 ? nearestInCube(values.slice(-3)) : values[0]);
    } else if (code >= 30 && code < 48) paint(layer, code % 10);
    else if (code >= 90 && code < 108 && code % 10 < 8) paint(layer, 8 + (code % 10));
    for (const { on, off, bit } of ATTRIBUTES) style = code === on ? style | bit : code === off ? style & ~bit : style;
  }
  return style;
}

function cssColour(index: number): string {
  if (index < FIRST_OF_CUBE) return `var(--ansi-${index === 8 ? index : index % 8})`;
  const level = (unit: number) => LEVELS[Math.floor((index - FIRST_OF_CUBE) / unit) % LEVELS.length];
  return `rgb(${[36, 6, 1].map((unit) => (index < FIRST_GREY ? level(unit) : 8 + 10 * (index - FIRST_GREY))).join()})`;
}

/** For styles/output.css. */
export function attributesOf(style: number): { class: string; style: string } {
  const names = [classes[style >>> FIRST_CLASS_BIT], ...ATTRIBUTES.map(({ name, bit }) => style & bit && name)];
  let variables = "";
  for (const [name, layer] of Object.entries({ ink: FOREGROUND, paper: BACKGROUND })) {
    const colour = (style >> layer) & COLOUR_MASK;
    if (colour === 0) continue;
    names.push(name);
    variables += `--${name}: ${cssColour(colour - 1)};`;
  }
  return { class: names.filter(Boolean).join(" "), style: variables };
}
