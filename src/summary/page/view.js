// view.js - elements, and numbers and types as text. What comes from the model is only ever text.

const byId = (id) => document.getElementById(id);

function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  return node;
}

// A child is an element or a string; null and undefined are left out.
function element(tag, attributes, ...children) {
  const node = setAttributes(document.createElement(tag), attributes);
  node.append(...children.filter((child) => child !== null && child !== undefined));
  return node;
}

const COUNTS = { base: 1000, units: ['', ' k', ' M', ' G', ' T', ' P', ' E'] };
const BYTES = { base: 1024, units: [' B', ' KiB', ' MiB', ' GiB', ' TiB', ' PiB', ' EiB'] };

const SCIENTIFIC = new Intl.NumberFormat('en', {
  notation: 'scientific',
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
});

// To three figures, such as "4.09 G" or "6.40e37".
function rounded(number, { base, units }) {
  let scaled = Number(number);
  let step = 0;
  for (; scaled >= base - 0.5 && step < units.length; step++) scaled /= base;
  if (step === units.length) return SCIENTIFIC.format(number).toLowerCase() + units[0];
  const decimals = !step || scaled >= 99.95 ? 0 : scaled >= 9.995 ? 1 : 2;
  return scaled.toFixed(decimals) + units[step];
}

// Where a part could not be counted, the summary has a lower bound in place of the formula.
function formulaOf(owner, key) {
  return owner[key] ?? owner[`${key}_at_least`];
}

function formulaText(owner, key) {
  return (owner[key] === null ? 'at least ' : '') + formulaOf(owner, key);
}

function amountText(owner, key, sizes, scale) {
  const value = evaluate(formulaOf(owner, key), sizes);
  if (value === null || value < 0n || (owner[key] === null && value === 0n)) return '?';
  return (owner[key] === null ? '\u2265 ' : '') + rounded(value, scale);
}

// "f32[8, 128, 768]", or without sizes the formulas.
function typeText(value, sizes) {
  if (!value.shape) return value.type;
  const shown = value.shape.map((size) => (sizes ? evaluate(size, sizes) ?? '?' : size));
  return `${value.element}[${shown.join(', ')}]`;
}

function fillList(list, pairs) {
  list.replaceChildren();
  for (const [term, text] of pairs) list.append(element('dt', {}, term), element('dd', {}, text));
}
