// The heat map and the table of runs. Users' text only ever enters the page as textContent.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const allRuns = data.ids.map((_, run) => run);

function append(parent, tag, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  element.className = className;
  return element;
}

function fillSelect(id, names, chosen) {
  for (const name of names) append(byId(id), "option", name);
  byId(id).selectedIndex = Math.max(chosen, 0);
}

function heatCells(rows, columns, score) {
  const binsOf = (key, run) =>
    key.codes[run] < 0 ? key.bins.map((_, bin) => bin) : [key.binOfLevel[key.codes[run]]];
  const cells = rows.bins.map(() => columns.bins.map(() => ({ count: 0, own: 0, sum: 0 })));
  for (const run of allRuns) {
    const value = score.values[run];
    if (value === null) continue;
    for (const row of binsOf(rows, run)) {
      for (const column of rows === columns ? [row] : binsOf(columns, run)) {
        const cell = cells[row][column];
        if (cell.count === 0 || score.sign * value > score.sign * cell.best) cell.best = value;
        if (rows.codes[run] >= 0 && columns.codes[run] >= 0) cell.own += 1;
        cell.count += 1;
        cell.sum += value;
        cell.mean = cell.sum / cell.count;
      }
    }
  }
  return cells;
}

function drawHeatMap() {
  const rows = data.keys[byId("heat-rows").selectedIndex];
  const columns = data.keys[byId("heat-columns").selectedIndex];
  const score = data.scores[byId("heat-score").selectedIndex];
  const pool = byId("heat-pool").value;
  const cells = heatCells(rows, columns, score);
  const merits = cells.flat().filter((cell) => cell.count).map((cell) => score.sign * cell[pool]);
  const low = merits.reduce((a, b) => Math.min(a, b), Infinity);
  const range = merits.reduce((a, b) => Math.max(a, b), -Infinity) - low;

  const table = byId("heat-table");
  table.replaceChildren();
  table.className = columns.bins.length > 12 ? "dense" : "";
  const head = append(table, "thead");
  const top = append(head, "tr");
  append(top, "th");
  append(top, "th", columns.name, "corner").colSpan = columns.bins.length;
  const names = append(head, "tr");
  append(names, "th", rows.name, "corner");
  for (const name of columns.bins) append(names, "th", name);
  const body = append(table, "tbody");
  cells.forEach((line, row) => {
    const tr = append(body, "tr");
    append(tr, "th", rows.bins[row]);
    for (const cell of line) {
      const td = append(tr, "td", cell.count ? cell[pool].toFixed(3) : "–", cell.own ? "" : "repeated");
      if (!cell.count) continue;
      const shade = range > 0 ? (score.sign * cell[pool] - low) / range : 0.5;
      td.style.background = `hsl(208 65% ${97 - 40 * shade}%)`;
      td.title = `${cell.count} run${cell.count > 1 ? "s" : ""}`;
    }
  });
}

function startHeatMap() {
  const names = data.keys.map((key) => key.name);
  fillSelect("heat-rows", names, names.indexOf(data.heatmap[0]));
  fillSelect("heat-columns", names, names.indexOf(data.heatmap[1]));
  const scores = data.scores.map((score) => `${score.benchmark} (${score.metric})`);
  fillSelect("heat-score", scores, data.scores.findIndex((score) => score.shown));
  byId("heatmap").addEventListener("change", drawHeatMap);
  drawHeatMap();
}

// Only one page of runs is in the document at a time, so that 10,000 stay quick.
const PAGE = 25;
const runsView = { page: 0, sortedBy: null, direction: 1 };
const metricNames = [...new Set(data.scores.map((score) => score.metric))];
const settingOf = (key, run) => (key.codes[run] < 0 ? null : key.levels[key.codes[run]]);

function runColumns() {
  const metric = metricNames[byId("runs-metric").selectedIndex - 1];
  const scores = data.scores.filter((score) => (metric ? score.metric === metric : score.shown));
  const column = (name, value, show, first = 1) => ({ name, value, show, first });
  return [
    column("run", (run) => data.ids[run]),
    ...data.keys.map((key) =>
      column(key.name, (run) => settingOf(key, run),
        typeof key.levels[0] === "number" ? (x) => String(+x.toPrecision(10)) : undefined)),
    ...scores.map((score) =>
      column(`${score.benchmark}\n${score.metric}`, (run) => score.values[run],
        (x) => x.toFixed(3), -score.sign)),
    column("seconds", (run) => data.seconds[run], (x) => x.toFixed(1), -1),
    ...(data.parameters.some(Boolean)
      ? [column("parameters", (run) => data.parameters[run], (x) => x.toLocaleString("en"), -1)]
      : []),
    column("status", (run) => data.status[run] + (data.errors[run] && `: ${data.errors[run]}`)),
  ];
}

// "rank=20" matches a setting exactly; a bare word matches a value, a status or an id's start.
function matches(run, term) {
  const [name, wanted] = term.includes("=") ? term.split("=") : [null, term];
  const keys = data.keys.filter((key) => name === null || `.${key.name}`.endsWith(`.${name}`));
  return (
    keys.some((key) => String(settingOf(key, run)).toLowerCase() === wanted) ||
    (name === null && (data.status[run] === term || (term.length > 3 && data.ids[run].startsWith(term))))
  );
}

function drawRuns() {
  const columns = runColumns();
  const terms = byId("runs-filter").value.toLowerCase().split(/[\s,]+/).filter(Boolean);
  const runs = allRuns.filter((run) => terms.every((term) => matches(run, term)));
  const sorted = columns.find((column) => column.name === runsView.sortedBy);
  if (sorted) {
    runs.sort((a, b) => {
      const [x, y] = [sorted.value(a), sorted.value(b)];
      if (x === null || y === null) return (x === null) - (y === null);
      return runsView.direction * ((x > y) - (x < y));
    });
  }
  const first = runsView.page * PAGE;
  const shown = runs.slice(first, first + PAGE);
  byId("runs-previous").disabled = first === 0;
  byId("runs-next").disabled = first + PAGE >= runs.length;
  byId("runs-count").textContent = runs.length
    ? `${first + 1}–${first + shown.length} of ${runs.length.toLocaleString("en")}`
    : "no run matches";

  const table = byId("runs-table");
  table.replaceChildren();
  const head = append(append(table, "thead"), "tr");
  columns.forEach((column, place) => {
    const th = append(head, "th", "", column.show ? "number" : "");
    if (column === sorted) th.setAttribute("aria-sort", runsView.direction > 0 ? "ascending" : "descending");
    append(th, "button", column.name).addEventListener("click", () => {
      const direction = column === sorted ? -runsView.direction : column.first;
      changeRuns({ sortedBy: column.name, direction, page: 0 });
      table.querySelectorAll("th button")[place].focus();
    });
  });
  const body = append(table, "tbody");
  for (const run of shown) {
    const tr = append(body, "tr");
    for (const { value, show } of columns) {
      const text = value(run) === null ? "–" : (show ?? String)(value(run));
      append(tr, "td", text, show ? "number" : text.length > 40 ? "long" : "");
    }
  }
}

function changeRuns(change) {
  Object.assign(runsView, change);
  drawRuns();
}

function startRuns() {
  fillSelect("runs-metric", ["as above", ...metricNames], 0);
  byId("runs-metric").addEventListener("change", () => changeRuns({ page: 0 }));
  byId("runs-filter").addEventListener("input", () => changeRuns({ page: 0 }));
  byId("runs-previous").addEventListener("click", () => changeRuns({ page: runsView.page - 1 }));
  byId("runs-next").addEventListener("click", () => changeRuns({ page: runsView.page + 1 }));
  drawRuns();
}

if (byId("heatmap")) startHeatMap();
startRuns();
