// tree.js - the tree of layers. Only the rows that are in view exist as elements.

const ROW_HEIGHT = 26;
const ROWS_DRAWN = 40;
const ROWS_OPEN_AT_FIRST = 40;

class LayerTree {
  constructor(summary, sizes) {
    this.summary = summary;
    this.sizes = sizes;
    this.view = byId('tree');
    this.nodes = [];
    this.roots = this.nodesOf(summary, null);
    this.query = '';
    this.selected = null;
    this.openWhatFits();
    this.view.addEventListener('scroll', () => this.draw());
    this.view.addEventListener('keydown', (event) => this.press(event));
    this.view.addEventListener('focus', () => this.select(this.selected ?? this.rows[0], false));
    this.view.addEventListener('mousedown', (event) => this.click(event));
  }

  // `this.nodes` has parents before their children.
  nodesOf(owner, parent) {
    return (owner.layers ?? []).map((layer, position) => {
      const node = { layer, parent, position, level: parent ? parent.level + 1 : 0 };
      node.path = parent ? `${parent.path}/${layer.name}` : layer.name;
      this.nodes.push(node);
      node.children = this.nodesOf(layer, node);
      const parts = node.children.reduce((count, child) => count + child.costlyOps, 0);
      node.costlyOps = parts || Number(layer.multiply_adds !== '0');
      return node;
    });
  }

  // Level by level, the layers whose cost has several parts.
  openWhatFits() {
    for (const node of this.nodes) node.isOpen = false;
    const isWorthOpening = (node) => node.costlyOps > 1 || this.summary.multiply_adds === '0';
    let level = this.roots;
    for (let count = level.length; level.length; ) {
      const opened = level.filter(isWorthOpening);
      level = opened.flatMap((node) => node.children);
      if ((count += level.length) > ROWS_OPEN_AT_FIRST) break;
      for (const node of opened) node.isOpen = true;
    }
    this.list();
  }

  // A layer that matches keeps all its children, unless some of them match too.
  list() {
    this.rows = [];
    const add = (nodes, isFiltered) => {
      for (const node of nodes) {
        if (isFiltered && !node.isMatch && !node.holdsMatch) continue;
        this.rows.push(node);
        if (node.isOpen) add(node.children, isFiltered && node.holdsMatch);
      }
    };
    add(this.roots, this.query !== '');
    byId('rows').style.height = `${this.rows.length * ROW_HEIGHT}px`;
    if (!this.rows.includes(this.selected)) this.selected = null;
    this.draw();
  }

  // Returns how many layers match.
  search(text) {
    const query = (this.query = text.trim().toLowerCase());
    this.view.scrollTop = 0;
    if (!query) {
      this.openWhatFits();
      return this.nodes.length;
    }
    const has = (words) => words !== undefined && words.toLowerCase().includes(query);
    let count = 0;
    for (const node of this.nodes) {
      const { op, source } = node.layer;
      const isInPath = query.includes('/') && has(node.path) && !has(node.parent?.path);
      node.isMatch = isInPath || has(node.layer.name) || has(op) || has(source);
      node.holdsMatch = node.isOpen = false;
      if (!node.isMatch) continue;
      count++;
      for (let outer = node.parent; outer && !outer.holdsMatch; outer = outer.parent) {
        outer.holdsMatch = outer.isOpen = true;
      }
    }
    this.list();
    return count;
  }

  setOpen(node, isOpen) {
    node.isOpen = isOpen;
    this.list();
  }

  select(node, scrolls = true) {
    if (!node) return;
    this.selected = node;
    const top = this.rows.indexOf(node) * ROW_HEIGHT;
    const least = top + ROW_HEIGHT - this.view.clientHeight;
    if (scrolls) this.view.scrollTop = Math.min(top, Math.max(this.view.scrollTop, least));
    this.draw();
  }

  click(event) {
    const node = this.rows[event.target.closest('.row')?.dataset.index];
    if (!node) return;
    event.preventDefault();
    this.selected = node;
    this.view.focus();
    this.setOpen(node, !node.isOpen);
  }

  press(event) {
    const node = this.selected ?? this.rows[0];
    if (!node || event.altKey || event.ctrlKey || event.metaKey) return;
    const move = (by) => {
      const index = Math.min(Math.max(this.rows.indexOf(node) + by, 0), this.rows.length - 1);
      this.select(this.rows[index]);
    };
    const page = Math.floor(this.view.clientHeight / ROW_HEIGHT);
    const isParent = node.children.length > 0;
    const action = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      PageDown: () => move(page),
      PageUp: () => move(-page),
      Home: () => move(-Infinity),
      End: () => move(Infinity),
      ArrowRight: () => isParent && (node.isOpen ? move(1) : this.setOpen(node, true)),
      ArrowLeft: () =>
        isParent && node.isOpen ? this.setOpen(node, false) : this.select(node.parent),
      Enter: () => this.setOpen(node, !node.isOpen),
      ' ': () => this.setOpen(node, !node.isOpen),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  // Of the whole model's multiply-adds, over all the runs of the loops around it.
  shareOf(node) {
    const total = evaluate(formulaOf(this.summary, 'multiply_adds'), this.sizes);
    let cost = evaluate(formulaOf(node.layer, 'multiply_adds'), this.sizes) ?? 0n;
    for (let outer = node.parent; outer; outer = outer.parent) {
      if ('runs' in outer.layer) cost *= evaluate(outer.layer.runs, this.sizes) ?? 0n;
    }
    return total > 0n && cost > 0n ? Math.min(Number((cost * 10000n) / total) / 100, 100) : 0;
  }

  rowOf(node, index) {
    const { layer } = node;
    const [output, ...others] = layer.outputs;
    const remark = 'runs' in layer ? `runs: ${evaluate(layer.runs, this.sizes) ?? '?'}` : layer.op;
    const small = remark && element('small', {}, remark);
    const name = element('span', { class: 'name' }, layer.name, small);
    const isFree = layer.multiply_adds === '0';
    const share = element('span', { class: 'share' });
    const row = element(
      'div',
      {
        class: 'row',
        id: `row-${index}`,
        role: 'treeitem',
        'data-index': index,
        'aria-level': node.level + 1,
        'aria-posinset': node.position + 1,
        'aria-setsize': (node.parent?.children ?? this.roots).length,
        'aria-expanded': node.children.length ? node.isOpen : undefined,
        'aria-selected': node === this.selected,
      },
      name,
      element('code', {}, output && typeText(output, this.sizes),
              others.length ? ` and ${others.length} more` : null),
      element('span', { class: 'cost' },
              isFree ? '' : amountText(layer, 'multiply_adds', this.sizes, COUNTS)),
      share,
    );
    row.style.top = `${index * ROW_HEIGHT}px`;
    name.style.paddingLeft = `${node.level * 16}px`;
    share.style.width = `${this.shareOf(node)}%`;
    return row;
  }

  describe(node) {
    const { layer } = node;
    const cost = formulaOf(layer, 'multiply_adds');
    return [
      ['Layer', node.path],
      ['Op', layer.op && (layer.line ? `${layer.op}, on line ${layer.line}` : layer.op)],
      ['Source', layer.source],
      ['Output', layer.outputs.map((output) => typeText(output)).join(', ')],
      ['Runs', layer.runs],
      ['Multiply-adds', formulaText(layer, 'multiply_adds')],
      ['Share', cost !== '0' && `${this.shareOf(node)}%`],
    ].filter(([, text]) => text);
  }

  draw() {
    const first = Math.max(Math.floor(this.view.scrollTop / ROW_HEIGHT) - ROWS_DRAWN / 4, 0);
    const drawn = this.rows.slice(first, first + ROWS_DRAWN);
    byId('rows').replaceChildren(...drawn.map((node, i) => this.rowOf(node, first + i)));
    const active = drawn.indexOf(this.selected);
    if (active < 0) this.view.removeAttribute('aria-activedescendant');
    else this.view.setAttribute('aria-activedescendant', `row-${first + active}`);
    fillList(byId('detail'), this.selected ? this.describe(this.selected) : []);
  }
}
