
// square stands for some cases, in the colour of the worst, and leads to them. Arrow keys reach it, and Tab does not.
function square(members, route, label) {
  if (!members) return element("span", {});
  const [worst] = outcomesOf(members);
  const title = `${label}: ${members.filter((c) => c.outcome === worst).length} of ${count(members.length, "case")} ${worst.counted}`;
  return link(route, "", { class: tone(worst), title, "aria-label": title, tabindex: -1 });
}

// strip has a square for each flag set, or one bar for cases without flags.
function strip(members, route, label) {
  const byFlags = groupBy(members ?? [], (c) => c.flags);
  const squares = data.flags.map((flags, i) => square(byFlags.get(i), { ...route, flags }, `${label}, ${flags}`));
  if (byFlags.has(noFlags)) {
    const alone = byFlags.size === 1;
    squares.splice(alone ? 0 : squares.length, Infinity, square(byFlags.get(noFlags), { ...route, flags: alone ? "" : "other" }, label));
  }
  return element("div", { class: "strip" }, ...squares);
}

function drawMatrix(tests) {
  const types = [...data.types.keys()].filter((type) => tests.some((t) => t.byType.has(type)));
  return table("matrix", [column("test"), ...types.map((type) => column(data.types[type]))], tests, ({ name, route, byType }) => [
    element("th", { scope: "row" }, link(route, name)),
    ...types.map((type) => element("td", {}, strip(byType.get(type), { ...route, type: data.types[type] }, `${name}, ${data.types[type]}`))),
  ]);
}

function drawDevice(device, members, route) {
  const tests = [...groupBy(members, (c) => c.test)].map(([name, all]) => ({
    name, all, byType: groupBy(all, (c) => c.type), route: { ...route, view: "cases", device: severalDevices ? device.index : "", test: name },
  }));
  const inTrouble = new Set(members.filter((c) => c.outcome.tone === "bad").map((c) => c.test));
  tests.sort((a, b) => inTrouble.has(b.name) - inTrouble.has(a.name));
  const isTyped = (t) => t.byType.size > 1 || !t.byType.has(noType);
  const typed = tests.filter(isTyped);
  const drawUntyped = (troubled) => paged(tests.filter((t) => !isTyped(t) && inTrouble.has(t.name) === troubled), 600,
    (t) => element("div", {}, strip(t.all, t.route, t.name), link(t.route, t.name)), element("div", { class: "untyped" }));
  const section = element("section", { class: "device" },
    element("h3", {}, device.results),
    element("p", { class: "key" }, ...outcomesOf(members).map((outcome) => badge(outcome, "counted")), quiet(device.counts)),
    drawUntyped(true), typed.length ? drawMatrix(typed) : "", drawUntyped(false));
  section.onkeydown = moveByArrow;
  return section;
}

function moveByArrow(event) {
  const row = event.target.closest("tbody tr, .untyped > div");
  const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  if (!row || across === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const linksOf = (some) => [...some?.querySelectorAll("a") ?? []];
  const x = (a) => a.getBoundingClientRect().left - a.closest("tr, .untyped > div").getBoundingClientRect().left;
  const own = linksOf(row);
  const next = linksOf(down > 0 ? row.nextElementSibling : row.previousElementSibling);
  const distance = (a) => Math.abs(x(a) - x(event.target));
  (across ? own[own.indexOf(event.target) + across] : next.sort((a, b) => distance(a) - distance(b))[0])?.focus();
}

function testsView(shown, route) {
  const byDevice = [...groupBy(shown, (c) => c.device)];
  return [
    heading("Tests, those that fail first"),
    element("p", { class: "quiet" }, `Squares, from the left: ${data.flags.join(", ")}. Each leads to its cases. Arrow keys move among them.`),
    paged(byDevice, 4, ([index, members]) => drawDevice(devices.get(index), members, route)),
  ];
}
