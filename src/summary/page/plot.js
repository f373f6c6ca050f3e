// plot.js - a formula against one size, at the values of that size which meet the requirements.

const PLOT = { width: 340, height: 132, left: 62, right: 14, top: 16, bottom: 20, samples: 96n };

// From 1 to four times the present value. A sample moves up to the next value that is allowed.
function allowedValues(requirements, sizes, axis) {
  const last = 4n * (sizes.get(axis) > 4n ? sizes.get(axis) : 4n);
  const step = (last + PLOT.samples - 1n) / PLOT.samples;
  const own = requirements.filter((requirement) => tokensOf(requirement).includes(axis));
  const trial = new Map(sizes);
  const isAllowed = (value) => !brokenRequirements(own, trial.set(axis, value)).length;
  const values = new Set([sizes.get(axis), last].filter(isAllowed));
  for (let start = 1n; start <= last; start += step) {
    let value = start;
    while (value < start + step && value < start + 256n && !isAllowed(value)) value++;
    if (value <= last && isAllowed(value)) values.add(value);
  }
  // An upper bound lies between two samples.
  const sorted = [...values].sort((a, b) => Number(a - b));
  let end = sorted.at(-1) ?? last;
  for (let stride = step; stride > 0n; stride /= 2n) {
    while (end + stride <= last && isAllowed(end + stride)) end += stride;
  }
  return end > sorted.at(-1) ? [...sorted, end] : sorted;
}

function drawPlot(svg, { label, formula, scale, sizes, axis, values }) {
  const trial = new Map(sizes);
  const points = values
    .map((x) => ({ x, y: evaluate(formula, trial.set(axis, x)) }))
    .filter(({ y }) => y !== null && Number.isFinite(Number(y)));
  svg.replaceChildren();
  if (svg.toggleAttribute('hidden', !points.some(({ y }) => y > 0n))) return;

  const add = (tag, attributes, text = '') => {
    const node = setAttributes(document.createElementNS(svg.namespaceURI, tag), attributes);
    node.textContent = text;
    return svg.appendChild(node);
  };
  const { width, height, left, right, top, bottom } = PLOT;
  const widest = points.at(-1).x;
  const highest = points.reduce((most, { y }) => (y > most ? y : most), 1n);
  const across = (x) => left + ((width - left - right) * Number(x)) / Number(widest || 1n);
  const down = (y) => height - bottom - ((height - top - bottom) * Number(y)) / Number(highest);
  setAttributes(svg, {
    viewBox: `0 0 ${width} ${height}`,
    'aria-label': `${label} against ${axis}: up to ${rounded(highest, scale)} by ${widest}`,
  });

  for (const y of [0n, highest / 2n, highest]) {
    add('line', { class: 'grid', x1: left, x2: width - right, y1: down(y), y2: down(y) });
    add('text', { x: left - 6, y: down(y) + 4, 'text-anchor': 'end' }, rounded(y, scale));
  }
  add('text', { x: left, y: height - 5 }, '0');
  add('text', { x: (left + width - right) / 2, y: height - 5, 'text-anchor': 'middle' }, axis);
  add('text', { x: width - right, y: height - 5, 'text-anchor': 'end' }, `${widest}`);
  add('polyline', {
    class: 'curve',
    points: points.map(({ x, y }) => `${across(x).toFixed(1)},${down(y).toFixed(1)}`).join(' '),
  });

  const marker = add('circle', { class: 'marker', r: 5 });
  const reading = add('text', { class: 'reading', x: left, y: top - 5 });
  const mark = (point, isRead) => {
    marker.toggleAttribute('hidden', !point);
    if (point) setAttributes(marker, { cx: across(point.x), cy: down(point.y) });
    reading.textContent = isRead ? `${rounded(point.y, scale)} at ${axis} = ${point.x}` : '';
  };
  svg.onpointerleave = () => mark(points.find(({ x }) => x === sizes.get(axis)), false);
  svg.onpointermove = (event) => {
    const box = svg.getBoundingClientRect();
    const pointer = ((event.clientX - box.left) * width) / box.width;
    const distance = ({ x }) => Math.abs(across(x) - pointer);
    mark(points.reduce((best, point) => (distance(point) < distance(best) ? point : best)), true);
  };
  svg.onpointerleave();
}
