"use strict";
// Text from a driver only ever becomes a text node, never markup.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const cases = byId("cases").textContent.split("\n").filter(Boolean).map((line) => {
  const [device, id, outcome, type, flags, group, detail, commands] = JSON.parse(line);
  return { device, id, outcome, type, flags, group, detail, commands, test: id.split("/", 2).join("/") };
});
const noType = data.types.length - 1;
const noFlags = -1;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const quiet = (text) => element("span", { className: "quiet" }, text);
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

function badge(outcome, form = "heading") {
  return element("span", { className: `badge ${data.outcomes[outcome].tone}` }, data.outcomes[outcome][form]);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return groups;
}

// paged draws the first items into a parent, with a button after its holder for the next ones.
function paged(items, pageSize, draw, parent = element("div"), holder = parent) {
  let shown = 0;
  const more = element("button", { className: "more" });
  more.onclick = () => {
    parent.append(...items.slice(shown, shown + pageSize).map((item, i) => draw(item, shown + i)));
    shown += pageSize;
    more.hidden = shown >= items.length;
    more.textContent = more.hidden ? "" : `Show more (${(items.length - shown).toLocaleString("en")} left)`;
  };
  more.onclick();
  return element("div", {}, holder, more);
}

function drawCase(c, open, title = c.id, remark = "", also = []) {
  const device = data.devices[c.device];
  const where = data.devices.length > 1 ? device.name.split(",")[0] : "";
  const summary = element("summary", {}, badge(c.outcome), element("code", {}, title), quiet(`${where} ${remark}`));
  const commands = c.id.startsWith("fuzz/") ? [] : c.commands ?? device.commands.map((start) => start + c.id);
  const lines = [title === c.id ? "" : `case   ${c.id}`, c.detail, ...also, ...commands];
  return element("details", { open }, summary, element("pre", {}, lines.filter(Boolean).join("\n")));
}

function drawList(shown, title) {
  const worstFirst = [...groupBy(shown, (c) => c.outcome)].sort(([a], [b]) => b - a).flatMap(([, alike]) => alike);
  byId("list").replaceChildren(element("h2", {}, title), paged(worstFirst, 100, (c, i) => drawCase(c, i === 0)));
}

// square stands for some cases, in the colour of the worst, and lists them on a click.
function square(members, label) {
  if (!members) return element("span");
  const worst = members.reduce((outcome, c) => Math.max(outcome, c.outcome), 0);
  const n = members.filter((c) => c.outcome === worst).length;
  const title = `${label}: ${n} of ${count(members.length, "case")} ${data.outcomes[worst].counted}`;
  const onclick = () => {
    drawList(members, title);
    byId("list").scrollIntoView();
  };
  return element("button", { className: data.outcomes[worst].tone, title, onclick });
}

// strip has a square for each flag set, or one bar for cases without flags.
function strip(members, label) {
  const byFlags = groupBy(members ?? [], (c) => c.flags);
  const squares = data.flags.map((name, i) => square(byFlags.get(i), `${label}, ${name}`));
  if (byFlags.has(noFlags)) {
    squares.splice(byFlags.size === 1 ? 0 : squares.length, Infinity, square(byFlags.get(noFlags), label));
  }
  return element("div", { className: "strip" }, ...squares);
}

function drawMatrix(tests) {
  const columns = [...data.types.keys()].filter((type) => tests.some((t) => t.byType.has(type)));
  const head = element("tr", {}, element("td"), ...columns.map((type) => element("th", {}, data.types[type])));
  const body = element("tbody");
  const table = element("table", {}, element("thead", {}, head), body);
  const row = ({ name, byType }) => element("tr", {}, element("th", { scope: "row" }, name),
    ...columns.map((type) => element("td", {}, strip(byType.get(type), `${name}, ${data.types[type]}`))));
  return paged(tests, 100, row, body, element("div", { className: "scroll" }, table));
}

function drawDevice(device, members) {
  const tests = [...groupBy(members, (c) => c.test)].map(([name, all]) => ({ name, all, byType: groupBy(all, (c) => c.type) }));
  const isTyped = (t) => t.byType.size > 1 || !t.byType.has(noType);
  const typed = tests.filter(isTyped);
  const untyped = tests.filter((t) => !isTyped(t));
  const outcomes = [...new Set(members.map((c) => c.outcome))].sort((a, b) => b - a);
  return element("div", {},
    element("h2", {}, `Results on ${device.name}`),
    element("p", {}, `${device.driver}. ${device.counts}.`),
    element("p", { className: "key" }, ...outcomes.map((outcome) => badge(outcome, "counted")),
      quiet(`Squares, from the left: ${data.flags.join(", ")}. Click one for its cases.`)),
    typed.length ? drawMatrix(typed) : "",
    paged(untyped, 600, (t) => element("div", {}, strip(t.all, t.name), t.name), element("div", { className: "untyped" })));
}

function drawGroups(shown) {
  const groups = [...groupBy(shown.filter((c) => c.group), (c) => c.group)].sort(([a], [b]) => a - b);
  const draw = ([number, members], i) => {
    const { size, cause, also } = data.groups[number - 1];
    const remark = `${count(members.length, "case")}: ${cause}`;
    return drawCase(members[0], i === 0, members[0].test, remark, members.length === size ? also : []);
  };
  byId("groups").replaceChildren(...(groups.length ? [element("h2", {}, "What went wrong, by cause"), paged(groups, 10, draw)] : []));
}

function render() {
  const words = byId("filter").value.split(/\s+/).filter(Boolean)
    .map((word) => new RegExp(word.replace(/[^\w]/g, "\\$&"), "i"));
  const outcome = byId("outcome").value;
  const matches = (item) => (outcome === "" || item.outcome === Number(outcome)) &&
    words.every((word) => word.test(item.id) || word.test(item.detail));
  const shown = cases.filter(matches);
  const byDevice = groupBy(shown, (c) => c.device);
  drawGroups(shown);
  byId("devices").replaceChildren(...data.devices.map((device, i) => drawDevice(device, byDevice.get(i) ?? [])));
  byId("matches").textContent = `${shown.length.toLocaleString("en")} of ${count(cases.length, "case")}`;
  drawList(shown, "Cases, the worst first");
}

for (const outcome of [...new Set(cases.map((c) => c.outcome))].sort((a, b) => b - a)) {
  byId("outcome").append(element("option", { value: outcome }, data.outcomes[outcome].counted));
}
let typing;
byId("filter").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(render, 120);
};
byId("outcome").onchange = render;
document.querySelector("nav").hidden = false;
render();
