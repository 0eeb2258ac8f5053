
const severity = (bug) => element("span", { class: `severity ${bug.severity.replaceAll(" ", "-")}` }, bug.severity);

const standings = {
  ok: ["ok", "passes these cases"],
  other: ["other", "breaks these cases in another way"],
  known: ["known", "has the bug, and a gate file says so"],
  untested: ["-", "ran none of these cases"],
};

// bugsOf returns each bug with those of the cases that it has, the worst first.
const bugsOf = (some) => [...groupBy(some.filter((c) => c.bug), (c) => c.bug)].sort(([a], [b]) => a.rank - b.rank);

function standingCell(bug, place, route) {
  const { cases, state } = bug.standings[place];
  const { index } = data.devices[place];
  const content = cases ? link({ ...lasting(route), view: "bugs", bug: bug.key, device: index }, number(cases), { tabindex: -1 }) : standings[state][0];
  return element("td", { class: `number standing-${state}`, "data-label": deviceLabel(index) }, content);
}

function drawBugs(rows, route) {
  const compared = severalDevices && !route.device;
  const counts = compared ? data.devices.map((d) => column(deviceLabel(d.index), { class: "number", title: d.results })) : [column("cases", { class: "number" })];
  return table("rows", [column("severity"), column("bug"), ...counts, column("spec")], rows, ([bug, members]) => [
    element("td", {}, severity(bug)),
    element("th", { scope: "row" }, link({ ...lasting(route), view: "bugs", bug: bug.key }, bug.title)),
    ...compared ? data.devices.map((_, place) => standingCell(bug, place, route)) : [element("td", { class: "number", "data-label": "cases" }, number(members.length))],
    element("td", { "data-label": bug.spec ? "spec" : false }, specLink(bug, bug.number || "link")),
  ]);
}

function bugsView(shown, route) {
  const bySection = groupBy(bugsOf(shown), ([bug]) => bug.section);
  const failing = bySection.get(0) ?? [];
  const hidden = data.bugs.some((bug) => bug.section === 0) ? " among these cases" : "";
  const parts = [heading(failing.length ? `${data.sections[0]}, the worst first` : `No ${data.sections[0].toLowerCase()}${hidden}`)];
  if (!bySection.size && shown.length && route.q) {
    parts.push(element("p", {}, link({ ...route, view: "cases" }, `See the ${count(shown.length, "case")} that the filter keeps`)));
  }
  if (severalDevices && !route.device && bySection.size) {
    const key = Object.values(standings).map(([mark, meaning]) => `"${mark}" ${meaning}`).join("; ");
    parts.push(element("p", { class: "quiet" }, `A number counts a device's cases with the bug; ${key}.`));
  }
  const add = (title, content) => parts.push(element("h3", {}, title), content);
  if (failing.length) parts.push(drawBugs(failing, route));
  const others = shown.filter((c) => !c.bug && c.outcome.name !== "pass" && c.outcome.name !== "skip");
  if (others.length) add("Other results that need a look", drawReasons(others, route));
  if (data.gateNotes.length) add("The gate", element("pre", {}, data.gateNotes.join("\n")));
  const skipped = failing.length ? [] : shown.filter((c) => c.outcome.name === "skip");
  if (skipped.length) add(`${count(skipped.length, "case")} skipped`, drawReasons(skipped, route));
  for (const [section, rows] of bySection) {
    if (section > 0) add(`${data.sections[section]}: ${count(rows.length, "bug")}`, drawBugs(rows, route));
  }
  return parts;
}

function drawNeighbours(bug, route) {
  const list = { ...lasting(route), view: "bugs" };
  const bugs = bugsOf(onDevice(matching(list), list)).map(([other]) => other);
  const step = (other, text) => other ? link({ ...list, bug: other.key }, text) : "";
  return element("div", { class: "neighbours" }, link(list, "All bugs"),
    step(bugs.findLast((other) => other.rank < bug.rank), "Previous bug"), step(bugs.find((other) => other.rank > bug.rank), "Next bug"));
}

function bugView(shown, route) {
  const bug = data.bugs.find((other) => other.key === route.bug);
  if (!bug) return [heading("This report has no such bug"), link({ view: "bugs" }, "All bugs")];
  const parts = [drawNeighbours(bug, route), heading(bug.title),
    element("p", {}, severity(bug), ` in ${count(shown.length, "case")}`, bug.section > 0 ? `. ${data.sections[bug.section]}.` : "")];
  if (severalDevices) {
    parts.push(element("ul", {}, ...bug.standings.map(({ cases, state }, place) => element("li", { title: data.devices[place].results },
      `${deviceLabel(data.devices[place].index)} `, element("span", { class: `standing-${state}` }, cases ? `has it in ${count(cases, "case")}` : standings[state][1])))));
  }
  if (!shown.length) return parts;
  const smallest = shown.find((c) => c.id === bug.smallest && c.device === bug.device) ?? shown.reduce((a, b) => b.id.length < a.id.length ? b : a);
  parts.push(element("h3", {}, "The smallest case"), drawDetail(smallest, route));
  if (shown.length > 1) parts.push(element("h3", {}, "All its cases"), paged(shown, 100, (c) => drawCase(c, route, false)));
  return parts;
}
