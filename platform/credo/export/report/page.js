"use strict";
// Names come from users' files, so they enter the page as text nodes and never as markup.
const PAGE = 100;
const CONFIDENT = 500;
const COLUMNS = [["molecular_function"], ["biological_process"], ["cog", "domain"]];
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const records = data.records.map(([id, name, kind]) => ({ id, name: name || id, kind }));
const proteins = data.proteins.map(([name, batch, note, answers, graphs, description, product, score, ids, flags, isNamed]) => ({
  name, batch, description, note, graphs, score, isNamed,
  product: data.words[product], ids: data.words[ids], flags: data.words[flags],
  answers: answers.map(([record, score, low, high, basis], place) => (
    { record: records[record], score, low, high, basis: data.words[basis], place })),
}));
const severalBatches = new Set(proteins.map((protein) => protein.batch)).size > 1;
const view = { found: proteins, page: 0, category: null };

function make(tag, attributes, ...children) {
  const isDrawn = ["svg", "g", "path", "rect", "text", "title"].includes(tag);
  const element = isDrawn
    ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.filter((child) => child));
  return element;
}

const decimal = (thousandths) => (thousandths / 1000).toFixed(3);
const cut = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function bar({ score, low = score, high = score }) {
  return make("span", { class: "score", title: low < high ? `95% interval ${decimal(low)} to ${decimal(high)}` : "" },
    make("span", { class: "track" },
      make("span", { class: "fill", style: { width: `${score / 10}%` } }),
      make("span", { class: "interval", style: { left: `${low / 10}%`, width: `${(high - low) / 10}%` } })),
    decimal(score));
}

function cell(protein, kinds) {
  const best = kinds.map((kind) => protein.answers.find((a) => a.record.kind === kind)).find(Boolean);
  return make("td", {}, best && cut(best.record.name, 200), best && bar(best));
}

function annotation({ product, score, ids, flags }) {
  return make("td", {}, cut(product, 200), score !== null && bar({ score }),
    ...[ids, flags].map((text) => text && make("div", { class: "faint" }, cut(text, 200))));
}

function row(protein) {
  const faint = [severalBatches && protein.batch,
    protein.description && `given as: ${protein.description}`, protein.note];
  const toggle = () => {
    const isOpen = line.getAttribute("aria-expanded") === "true";
    line.setAttribute("aria-expanded", !isOpen);
    if (isOpen) line.nextSibling.remove();
    else line.after(detail(protein));
  };
  const line = make("tr", { class: "protein", tabindex: 0, onclick: toggle, onkeydown: (e) => e.key === "Enter" && toggle() },
    make("td", {}, make("b", {}, cut(protein.name, 200)),
      ...faint.map((text) => text && make("div", { class: "faint" }, cut(text, 200)))),
    annotation(protein), ...COLUMNS.map((kinds) => cell(protein, kinds)));
  return line;
}

function detail(protein) {
  const graphs = JSON.parse(protein.graphs);
  const [list, drawing] = [make("div", {}), make("div", { class: "drawing" })];
  protein.answers.forEach((answer, place) => {
    const { id, name, kind } = answer.record;
    if (kind !== protein.answers[place - 1]?.record.kind) list.append(make("h3", {}, kind.replaceAll("_", " ")));
    const choose = (event) => {
      list.querySelectorAll("button").forEach((b) => b.setAttribute("aria-pressed", b === event.currentTarget));
      drawing.replaceChildren(make("h3", {}, `Evidence for ${cut(name, 200)}`), graphs[place].length
        ? draw(protein, answer, graphs[place]) : "Only the best five of a kind are drawn; credo explain shows any.");
    };
    const about = [name !== id && id, answer.basis].filter(Boolean).join(", ");
    list.append(make("button", { class: "answer", onclick: choose }, bar(answer),
      make("span", {}, `${cut(name, 200)} `, make("span", { class: "faint" }, about))));
  });
  list.querySelector("button")?.click();
  return make("tr", { class: "detail" }, make("td", { colspan: 2 + COLUMNS.length },
    protein.answers.length ? make("div", { class: "panes" }, list, drawing) : protein.note));
}

// The paths branch like a tree, a row for each, and meet again at the answer.
function arrange(flat) {
  const seed = { next: [], column: 0 };
  const hops = [];
  for (let at = 0; at < flat.length; at += 4) {
    const [before, record, word, chance] = flat.slice(at, at + 4);
    const from = hops[before] ?? seed;
    hops.push({ from, record: records[record], how: data.words[word], chance, column: from.column + 1, next: [] });
    from.next.push(hops.at(-1));
  }
  let rows = 0;
  (function place(hop) {
    hop.next.forEach(place);
    hop.row = hop.next.length ? (hop.next[0].row + hop.next.at(-1).row) / 2 : rows++;
  })(seed);
  return { seed, hops, rows, columns: Math.max(0, ...hops.map((hop) => hop.column)) };
}

function draw(protein, answer, flat) {
  const [WIDTH, HEIGHT, ACROSS, DOWN, BEND] = [150, 36, 250, 50, 26];
  const { seed, hops, rows, columns } = arrange(flat);
  const goal = { column: columns + BEND / ACROSS, row: (rows - 1) / 2 };
  const [left, middle] = [(hop) => 2 + hop.column * ACROSS, (hop) => 25 + hop.row * DOWN];
  const bend = (x, y1, y2) => `C${x + BEND / 2} ${y1} ${x + BEND / 2} ${y2} ${x + BEND} ${y2}`;
  const links = hops.flatMap((hop) => {
    const [x, y] = [left(hop.from) + WIDTH, middle(hop)];
    const last = left(goal) - BEND;
    const rest = hop.next.length ? `H${left(hop)}` : `H${last}${bend(last, y, middle(goal))}`;
    const brief = hop.how.replace(" identity", "").split(/, |(?<=member) /)[0];
    return [
      make("path", { d: `M${x} ${middle(hop.from)}${bend(x, middle(hop.from), y)}${rest}`, "stroke-width": 0.7 + hop.chance / 250 }),
      make("text", { class: "how", x: x + BEND, y: y - 6 }, make("title", {}, hop.how), `${(hop.chance / 1000).toFixed(2)} ${cut(brief, 8)}`),
    ];
  });
  const box = (place, { id, name }, sort) => make("g", { class: sort, transform: `translate(${left(place)} ${middle(place) - HEIGHT / 2})` },
    make("title", {}, `${name} (${id})`), make("rect", { width: WIDTH, height: HEIGHT, rx: 6 }),
    make("text", { x: 7, y: 15 }, cut(name, 23)), make("text", { class: "id", x: 7, y: 28 }, cut(id, 25)));
  const between = hops.filter((hop) => hop.next.length)
    .map((hop) => box(hop, hop.record, hop.record.kind === "protein" ? "protein-node" : ""));
  const [width, height] = [left(goal) + WIDTH + 2, rows * DOWN];
  return make("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img" }, ...links,
    box(seed, { id: "the query", name: protein.name }, "seed"), ...between, box(goal, answer.record, "goal"));
}

const has = (protein, record) => protein.answers.some((a) => a.record === record && a.score >= CONFIDENT);

function chart() {
  const counts = records.filter((record) => record.kind === "cog_category")
    .map((record) => [record, proteins.filter((protein) => has(protein, record)).length])
    .filter(([, count]) => count).sort((a, b) => b[1] - a[1]);
  byId("categories").hidden = !counts.length;
  byId("chart").replaceChildren(...counts.map(([record, count]) => {
    const onclick = () => { view.category = view.category === record ? null : record; chart(); search(); };
    return make("button", { class: "category", "aria-pressed": view.category === record, onclick },
      make("b", {}, record.id.split(":")[1]), make("span", { class: "label" }, record.name === record.id ? "" : record.name),
      make("span", { class: "number" }, count.toLocaleString("en")),
      make("span", { class: "track" }, make("span", { class: "fill", style: { width: `${100 * count / counts[0][1]}%` } })));
  }));
}

function search() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const text = (protein) => protein.text ??= [protein.name, protein.description, protein.product, protein.ids, protein.flags,
    ...protein.answers.map(({ record }) => `${record.id} ${record.name}`)].join(" ").toLowerCase();
  view.found = proteins.filter((protein) => (!view.category || has(protein, view.category))
    && words.every((word) => text(protein).includes(word)));
  turnTo(0);
}

function turnTo(page) {
  const [first, total] = [page * PAGE, view.found.length];
  const last = Math.min(first + PAGE, total);
  view.page = page;
  byId("rows").replaceChildren(...view.found.slice(first, last).map(row));
  byId("count").textContent = total ? `${first + 1} to ${last} of ${total.toLocaleString("en")}` : "No protein matches";
  byId("previous").disabled = page === 0;
  byId("next").disabled = last === total;
}

const confident = (kind) => proteins.filter((p) => p.answers.some((a) => a.record.kind === kind && a.score >= CONFIDENT)).length;
byId("summary").textContent = `Proteins: ${proteins.length.toLocaleString("en")}. `
  + `Named: ${proteins.filter((p) => p.isNamed).length.toLocaleString("en")}. With a score of 0.5 or more for `
  + `${[["a function", "molecular_function"], ["a process", "biological_process"], ["a COG", "cog"]]
    .map(([what, kind]) => `${what}: ${confident(kind).toLocaleString("en")}`).join("; for ")}.`;
byId("search").oninput = search;
byId("previous").onclick = () => turnTo(view.page - 1);
byId("next").onclick = () => turnTo(view.page + 1);
chart();
search();
