"use strict";
// Names come from users' files, so they enter the page as text nodes and never as markup.
const PAGE = 100;
const CONFIDENT = 500;
const COLUMNS = [["molecular_function"], ["biological_process"], ["cog", "domain"]];
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const records = data.records.map(([id, name, kind]) => ({ id, name: name || id, kind }));
const proteins = data.proteins.map(([name, batch, description, note, answers, graphs]) => ({
  name, batch, description, note, graphs,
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

function bar({ score, low, high }) {
  return make("span", { class: "score", title: `95% interval ${decimal(low)} to ${decimal(high)}` },
    make("span", { class: "track" },
      make("span", { class: "fill", style: { width: `${score / 10}%` } }),
      make("span", { class: "interval", style: { left: `${low / 10}%`, width: `${(high - low) / 10}%` } })),
    decimal(score));
}

function cell(protein, kinds) {
  const best = kinds.map((kind) => protein.answers.find((a) => a.record.kind === kind)).find(Boolean);
  return make("td", {}, best && cut(best.record.name, 200), best && bar(best));
}

function row(protein) {
  const faint = [severalBatches && protein.batch, protein.description, protein.note];
  const toggle = () => {
    const isOpen = line.getAttribute("aria-expanded") === "true";
    line.setAttribute("aria-expanded", !isOpen);
    if (isOpen) line.nextSibling.remove();
    else line.after(detail(protein));
  };
  const line = make("tr", { class: "protein", tabindex: 0, onclick: toggle, onkeydown: (e) => e.key === "Enter" && toggle() },
    make("td", {}, make("b", {}, cut(protein.name, 200)),
      ...faint.map((text) => text && make("div", { class: "faint" }, cut(text, 200)))),
    ...COLUMNS.map((kinds) => cell(protein, kinds)));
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
      drawing.replaceChildren(make("h3", {}, `Evidence for ${cut(name, 200)}`), draw(protein, answer, graphs[place]));
    };
    const about = [name !== id && id, answer.basis].filter(Boolean).join(", ");
    list.append(make("button", { class: "answer", onclick: choose }, bar(answer),
      make("span", {}, `${cut(name, 200)} `, make("span", { class: "faint" }, about))));
  });
  list.querySelector("button")?.click();
  return make("tr", { class: "detail" }, make("td", { colspan: 4 },
    protein.answers.length ? make("div", { class: "panes" }, list, drawing) : protein.note));
}

// Each record stands one column right of the last that leads to it.
function arrange(hops) {
  const column = new Map([[-1, 0]]);
  for (let round = 0; round < hops.length; round++) {
    for (const { from, to } of hops) {
      if (column.has(from)) column.set(to, Math.min(hops.length, Math.max(column.get(to) ?? 0, column.get(from) + 1)));
    }
  }
  const levels = [...new Set(column.values())].sort((a, b) => a - b);
  return levels.map((level) => [...column.keys()].filter((node) => column.get(node) === level));
}

function draw(protein, answer, flat) {
  const [WIDTH, HEIGHT, ACROSS, DOWN] = [150, 36, 235, 62];
  const hops = Array.from({ length: flat.length / 4 }, (_, n) => {
    const [from, to, word, chance] = flat.slice(4 * n, 4 * n + 4);
    return { from, to, how: data.words[word], chance };
  });
  const columns = arrange(hops);
  const rows = Math.max(...columns.map((nodes) => nodes.length));
  const places = new Map(columns.flatMap((nodes, x) => nodes.map((node, y) => (
    [node, [2 + x * ACROSS, 14 + (y + (rows - nodes.length) / 2) * DOWN]]))));
  const ends = hops.map(({ from, to }) => {
    const [[x1, y1], [x2, y2]] = [places.get(from), places.get(to)];
    return [x1 + WIDTH, y1 + HEIGHT / 2, x2, y2 + HEIGHT / 2];
  });
  const lines = hops.map(({ chance }, n) => {
    const [x1, y1, x2, y2] = ends[n];
    return make("path", { d: `M${x1} ${y1}C${x1 + 45} ${y1} ${x2 - 45} ${y2} ${x2} ${y2}`, "stroke-width": 0.7 + chance / 250 });
  });
  // A label goes to the end of its line that fewer lines share.
  const labels = hops.map(({ from, to, how, chance }, n) => {
    const [x1, y1, x2, y2] = ends[n];
    const atEnd = hops.filter((hop) => hop.to === to).length <= hops.filter((hop) => hop.from === from).length;
    const place = atEnd ? { x: x2 - 4, y: y2 - 6, "text-anchor": "end" } : { x: x1 + 4, y: y1 - 6 };
    const brief = how.replace(" identity", "").split(/, |(?<=member) /)[0];
    return make("text", { class: "how", ...place }, make("title", {}, how), `${(chance / 1000).toFixed(2)} ${cut(brief, 10)}`);
  });
  const boxes = [...places].map(([node, [x, y]]) => {
    const record = records[node] ?? { id: "the query", name: protein.name, kind: "seed" };
    const sort = record === answer.record ? "goal" : { seed: "seed", protein: "protein-node" }[record.kind];
    return make("g", { class: sort ?? "", transform: `translate(${x} ${y})` },
      make("title", {}, `${record.name} (${record.id})`), make("rect", { width: WIDTH, height: HEIGHT, rx: 6 }),
      make("text", { x: 7, y: 15 }, cut(record.name, 24)), make("text", { class: "id", x: 7, y: 28 }, cut(record.id, 26)));
  });
  const [width, height] = [(columns.length - 1) * ACROSS + WIDTH + 4, rows * DOWN];
  return make("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img" }, ...lines, ...boxes, ...labels);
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
  const text = (protein) => protein.text ??= [protein.name, protein.description,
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
byId("summary").textContent = `Proteins: ${proteins.length.toLocaleString("en")}. With a score of 0.5 or more for `
  + `${[["a function", "molecular_function"], ["a process", "biological_process"], ["a COG", "cog"]]
    .map(([what, kind]) => `${what}: ${confident(kind).toLocaleString("en")}`).join("; for ")}.`;
byId("search").oninput = search;
byId("previous").onclick = () => turnTo(view.page - 1);
byId("next").onclick = () => turnTo(view.page + 1);
chart();
search();
