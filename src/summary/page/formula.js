// formula.js - sizes and conditions, evaluated exactly.
//
// A formula is compiled to a function of a Map from names to BigInts. A condition gives 1n or 0n.

const floordiv = (a, b) => a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);

const FUNCTIONS = new Map([
  ['floordiv', floordiv],
  ['ceildiv', (a, b) => -floordiv(-a, b)],
  ['mod', (a, b) => a - b * floordiv(a, b)],
  ['min', (a, b) => (a < b ? a : b)],
  ['max', (a, b) => (a > b ? a : b)],
]);

// From the loosest to the tightest.
const OPERATORS = [
  [['or', (a, b) => a || b]],
  [['and', (a, b) => a && b]],
  [
    ['==', (a, b) => BigInt(a === b)],
    ['!=', (a, b) => BigInt(a !== b)],
    ['<=', (a, b) => BigInt(a <= b)],
    ['>=', (a, b) => BigInt(a >= b)],
  ],
  [['+', (a, b) => a + b], ['-', (a, b) => a - b]],
  [['*', (a, b) => a * b]],
].map((level) => new Map(level));

function tokensOf(text) {
  return text.match(/"(?:\\.|[^"\\])*"|\w+|[<>=!]=|\S/g) ?? [];
}

function compileFormula(text) {
  const tokens = tokensOf(text);
  let next = 0;

  function operand() {
    const token = tokens[next++];
    if (token === '-') {
      const negated = operand();
      return (sizes) => -negated(sizes);
    }
    if (token === '(') {
      const inner = expression(0);
      next++;
      return inner;
    }
    if (/^\d+$/.test(token)) {
      const integer = BigInt(token);
      return () => integer;
    }
    if (FUNCTIONS.has(token) && tokens[next] === '(') {
      const apply = FUNCTIONS.get(token);
      next++;
      const left = expression(0);
      next++;
      const right = expression(0);
      next++;
      return (sizes) => apply(left(sizes), right(sizes));
    }
    return (sizes) => {
      if (!sizes.has(token)) throw new RangeError(`${token} has no value`);
      return sizes.get(token);
    };
  }

  // A long sum is a list and not a tree, so that it needs no deep stack.
  function expression(level) {
    if (level === OPERATORS.length) return operand();
    const first = expression(level + 1);
    const rest = [];
    while (OPERATORS[level].has(tokens[next])) {
      rest.push([OPERATORS[level].get(tokens[next++]), expression(level + 1)]);
    }
    if (!rest.length) return first;
    return (sizes) =>
      rest.reduce((total, [apply, part]) => apply(total, part(sizes)), first(sizes));
  }

  return expression(0);
}

const compiledFormulas = new Map();

// Null if the formula is, or if it has a size without a value, or divides by zero.
function evaluate(text, sizes) {
  if (text === null || text === undefined) return null;
  if (!compiledFormulas.has(text)) compiledFormulas.set(text, compileFormula(text));
  try {
    return compiledFormulas.get(text)(sizes);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function brokenRequirements(requirements, sizes) {
  return requirements.filter((requirement) => evaluate(requirement, sizes) === 0n);
}
