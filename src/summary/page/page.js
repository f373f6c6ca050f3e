// page.js - the page: its diagnostics, the fields for sizes, and all that follows from those.

const summary = JSON.parse(byId('summary').textContent);

// ---- Diagnostics

// A binary file has no lines, and its name is the page's title.
function placeOf({ file, line, column }) {
  const text = `${file}:${line}${column ? `:${column}` : ''}`;
  return line ? element('div', { class: 'place' }, text) : null;
}

function excerptOf({ excerpt }) {
  return excerpt ? element('pre', {}, excerpt.trim()) : null;
}

// The notes of a conflict lead from where each size has come from to the op that fails.
function showDiagnostic(diagnostic) {
  const { severity, code, message, notes } = diagnostic;
  const steps = notes.map((note) =>
    element('li', {}, note.message, placeOf(note), excerptOf(note)));
  byId('diagnostics').append(element(
    'article',
    { class: `diagnostic ${severity}` },
    element('h2', {}, element('span', { class: 'code' }, `${severity}[${code}]: `), message),
    placeOf(diagnostic),
    excerptOf(diagnostic),
    steps.length ? element('ol', {}, ...steps) : null,
  ));
}

// ---- Sizes

// A batch starts small and any other size at 128, as far as the requirements allow.
function firstSizes() {
  const batch = summary.inputs.find((input) => input.shape?.length > 1)?.shape[0];
  const usual = [128n, 64n, 256n, 32n, 512n, 16n, 1024n, 8n];
  const preferred = (name) => (name === batch ? [1n] : usual);
  const sizes = new Map(summary.sizes.map((name) => [name, preferred(name)[0]]));
  const small = Array.from({ length: 1025 }, (_, value) => BigInt((value + 1) % 1025));
  if (summary.fit) {
    const { size, value } = summary.fit;
    const name = [size, JSON.stringify(size)].find((spelling) => sizes.has(spelling));
    if (name) sizes.set(name, BigInt(value));
  }
  for (const name of [...summary.sizes, ...summary.sizes]) {
    const own = summary.requires.filter((requirement) => tokensOf(requirement).includes(name));
    let best = { value: sizes.get(name), broken: brokenRequirements(own, sizes).length };
    for (const value of [...preferred(name), ...small]) {
      if (!best.broken) break;
      const broken = brokenRequirements(own, sizes.set(name, value)).length;
      if (broken < best.broken) best = { value, broken };
    }
    sizes.set(name, best.value);
  }
  return sizes;
}

function addField(name, sizes, update) {
  const input = element('input', { type: 'number', min: 0, step: 1, value: sizes.get(name), name });
  input.addEventListener('input', () => {
    if (/^\d+$/.test(input.value)) sizes.set(name, BigInt(input.value));
    else sizes.delete(name);
    update();
  });
  byId('fields').append(element('label', {}, name, input));
  byId('axis').append(element('option', {}, name));
}

function showRequirements(sizes) {
  const broken = brokenRequirements(summary.requires, sizes);
  const missing = summary.sizes.filter((name) => !sizes.has(name));
  const blamed = new Set([...missing, ...broken.flatMap(tokensOf)]);
  byId('requirements').replaceChildren(...summary.requires.map((requirement) =>
    element('li', { class: broken.includes(requirement) ? 'broken' : undefined }, requirement)));
  for (const input of byId('fields').querySelectorAll('input')) {
    input.setAttribute('aria-invalid', blamed.has(input.name));
  }
  byId('verdict').textContent =
    missing.length ? `Give a whole number for ${missing.join(', ')}.`
    : broken.length ? `The model cannot run at these sizes: it requires ${broken.join(', and ')}.`
    : '';
}

// ---- Totals

const TOTALS = [
  { id: 'multiply-adds', key: 'multiply_adds', label: 'Multiply-adds', scale: COUNTS },
  { id: 'peak', key: 'peak_bytes', label: 'Peak memory', scale: BYTES },
];

function showTotals(sizes) {
  const axis = byId('axis').value;
  const values = sizes.has(axis) ? allowedValues(summary.requires, sizes, axis) : [];
  for (const { id, key, label, scale } of TOTALS) {
    const formula = formulaOf(summary, key);
    byId(id).textContent = amountText(summary, key, sizes, scale);
    byId(id).title = evaluate(formula, sizes)?.toLocaleString('en') ?? '';
    drawPlot(byId(`${id}-plot`), { label, formula, scale, sizes, axis, values });
  }
  for (const key of ['inputs', 'outputs']) {
    fillList(byId(key), summary[key].map((value) => [value.name, typeText(value, sizes)]));
  }
}

function showConstantParts() {
  const { weights, uncounted } = summary;
  const none = new Map();
  for (const { id, key } of TOTALS) byId(`${id}-formula`).textContent = formulaText(summary, key);
  byId('weights').textContent = !weights.count ? '' :
    `${weights.count} weight${weights.count === 1 ? '' : 's'}: ` +
    `${amountText(weights, 'elements', none, COUNTS)} ` +
    `element${weights.elements === '1' ? '' : 's'} in ` +
    amountText(weights, 'bytes', none, BYTES);
  byId('uncounted').hidden = !uncounted.length;
  byId('uncounted').querySelector('ul').append(...uncounted.map((omission) => {
    const place = omission.source ?? omission.name ?? (omission.line && `line ${omission.line}`);
    const { label } = TOTALS.find(({ key }) => key === omission.in);
    return element('li', {}, `${label}: ${omission.reason}`, place ? ` (${place})` : null);
  }));
}

// ---- The whole

function connectSearch(tree) {
  const search = byId('search');
  search.addEventListener('input', () => {
    const count = tree.search(search.value);
    byId('matches').textContent = tree.query ? `${count} found` : '';
  });
  search.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    tree.view.focus();
    tree.select(tree.rows.find((node) => !tree.query || node.isMatch));
  });
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
}

function showModel() {
  const sizes = firstSizes();
  byId('model').hidden = false;
  byId('sizes').hidden = !sizes.size;
  byId('axis-choice').hidden = sizes.size < 2;
  const tree = new LayerTree(summary, sizes);
  const update = () => {
    showRequirements(sizes);
    showTotals(sizes);
    tree.draw();
  };
  for (const name of summary.sizes) addField(name, sizes, update);
  // The second size is more often a length than a batch, but it may be able to have just one value.
  const varies = (name) => allowedValues(summary.requires, sizes, name).length > 1;
  const [first, second] = summary.sizes;
  byId('axis').selectedIndex = second && (varies(second) || !varies(first)) ? 1 : 0;
  byId('axis').addEventListener('change', update);
  connectSearch(tree);
  showConstantParts();
  update();
}

function showPage() {
  const errors = summary.diagnostics.filter(({ severity }) => severity === 'error').length;
  const name = summary.file?.split('/').at(-1) ?? 'Model';
  document.title = byId('title').textContent = name;
  byId('subtitle').textContent = [
    summary.entry !== undefined && `@${summary.entry}`,
    errors && `${errors} error${errors === 1 ? '' : 's'}`,
  ].filter(Boolean).join(', ');
  summary.diagnostics.forEach(showDiagnostic);
  if (summary.layers) showModel();
}

showPage();
