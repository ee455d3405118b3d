"use strict";
// Every text from a run goes in through textContent, so none of it is read as markup.
const PAGE = 40;
const MODELS_WITH_EXAMPLES = 3;
const items = JSON.parse(document.getElementById("items").textContent);
const [form, list, count, more] = ["filters", "list", "count", "more"].map((id) => document.getElementById(id));
const search = form.querySelector("input");
let matches = [];

function add(parent, tag, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  if (className) element.className = className;
  return element;
}

function addFolded(parent, title, open = false) {
  const folded = add(parent, "details", "", "folded");
  folded.open = open;
  add(folded, "summary", title);
  return folded;
}

function addMarks(parent, marks) {
  const columns = [
    ["Question", "question", (mark) => mark.question],
    ["Reply", "reply", (mark) => mark.reply],
    ["Model's answer", "answer", (mark) => mark.answer ?? "(none found)"],
    ["Gold answer", "gold", (mark) => mark.gold],
  ].filter(([, , read]) => marks.some(read));
  const table = add(parent, "table", "", "marks");
  const head = add(add(table, "thead"), "tr");
  for (const [title] of [...columns, ["Mark"]]) add(head, "th", title);
  const body = add(table, "tbody");
  for (const mark of marks) {
    const row = add(body, "tr", "", mark.right === false ? "missed" : "");
    for (const [, name, read] of columns) add(add(row, "td", "", name), "div", read(mark));
    const cell = add(row, "td");
    if (mark.right !== null) add(cell, "span", mark.right ? "✓ right" : "✗ wrong", mark.right ? "good" : "bad");
    if (mark.note) add(cell, "div", mark.note);
  }
}

function addBody(row, item) {
  const body = add(row, "div", "", "body");
  const facets = Object.entries(item.facets).map(([name, value]) => `${name}: ${value}`);
  add(body, "p", [item.scores, ...facets, `id ${item.id}`].filter(Boolean).join(" · "), "about");
  if (item.marks.length) addMarks(body, item.marks);
  if (item.explanation) add(addFolded(body, "Why the gold answer is right", item.tone !== "right"), "div", item.explanation, "explanation");
  if (!item.turns.length) return;
  const turns = add(addFolded(body, "Prompts and replies in full", !item.marks.length), "dl");
  for (const [role, text] of item.turns) {
    add(turns, "dt", role);
    add(turns, "dd", text).dataset.role = role;
  }
}

function addItem(parent, item, open = false) {
  const row = add(parent, "details", "", "item");
  const summary = add(row, "summary");
  add(summary, "span", item.outcome, "outcome").dataset.tone = item.tone;
  add(summary, "span", `${item.model} · ${item.task} · ${item.id.slice(0, 6)}`);
  add(summary, "span", item.gist);
  row.open = open;
  addBody(row, item);
}

const filters = [];

function addFilter(name, read) {
  const label = add(form, "label", name);
  const select = add(label, "select");
  select.setAttribute("aria-label", name);
  const filter = { label, select, read, values: [], chosen: undefined };
  select.addEventListener("input", () => (filter.chosen = filter.values[select.selectedIndex - 1]));
  filters.push(filter);
  return filter;
}

// A filter is offered only where it can part the samples: a facet needs its task to be chosen first.
function offerFilters() {
  const ofTask = items.filter((item) => task.chosen === undefined || item.task === task.chosen);
  const oneTask = new Set(ofTask.map(task.read)).size === 1;
  for (const filter of filters) {
    const among = filter === task ? items : filter.isFacet && !oneTask ? [] : ofTask;
    filter.values = [...new Set(among.map(filter.read))].filter((value) => value !== undefined);
    if (!filter.inOrder) filter.values.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    filter.label.hidden = filter.values.length < 2;
    if (filter.label.hidden || !filter.values.includes(filter.chosen)) filter.chosen = undefined;
    filter.select.replaceChildren();
    for (const value of ["all", ...filter.values]) add(filter.select, "option", value);
    filter.select.selectedIndex = filter.values.indexOf(filter.chosen) + 1;
  }
}

function showMore() {
  for (const item of matches.slice(list.children.length, list.children.length + PAGE)) addItem(list, item);
  more.hidden = list.children.length >= matches.length;
}

function searched(item) {
  const marks = item.marks.flatMap((mark) => [mark.question, mark.answer, mark.gold, mark.note]);
  return (item.text ??= [item.id, ...marks, ...item.turns.map((turn) => turn[1])].join("\n").toLowerCase());
}

function applyFilters() {
  offerFilters();
  const wanted = search.value.trim().toLowerCase();
  const keeps = (item) => filters.every(({ read, chosen }) => chosen === undefined || read(item) === chosen);
  matches = items.filter((item) => keeps(item) && (!wanted || searched(item).includes(wanted)));
  count.textContent = `${matches.length.toLocaleString("en")} of ${items.length.toLocaleString("en")} samples`;
  list.replaceChildren();
  showMore();
}

const task = addFilter("task", (item) => item.task);
task.inOrder = addFilter("model", (item) => item.model).inOrder = true;
addFilter("outcome", (item) => item.outcome);
addFilter("item", (item) => (item.suspect ? "suspect" : "not suspect"));
for (const name of new Set(items.flatMap((item) => Object.keys(item.facets)))) {
  addFilter(name, (item) => item.facets[name]).isFacet = true;
}

for (const box of document.querySelectorAll(".examples")) {
  const examples = items.filter((item) => item.example && item.section === Number(box.dataset.section));
  for (const item of examples.slice(0, MODELS_WITH_EXAMPLES)) addItem(box, item, true);
  box.hidden = !examples.length;
}

form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", showMore);
applyFilters();
