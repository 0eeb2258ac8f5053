
// The address holds all that decides what is shown, so each view has a link, and Back works.

const views = {
  bugs: { name: "Bugs", draw: (shown, route) => (route.bug ? bugView : bugsView)(shown, route), size: failingBugs },
  tests: { name: "Tests", draw: testsView, size: (shown) => new Set(shown.map((c) => c.test)).size },
  skipped: { name: "Skipped", draw: skippedView, size: (shown) => shown.filter(isSkipped).length },
  cases: { name: "Cases", draw: casesView, size: (shown) => shown.length },
};
const main = document.querySelector("main");
const pageTitle = document.title;

function currentRoute() {
  const route = Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(([, value]) => value));
  return { ...route, view: Object.hasOwn(views, route.view ?? "") ? route.view : "bugs" };
}

function drawControls(route, matches) {
  const unselected = onDevice(Object.keys(selections).some((name) => route[name]) ? matching(lasting(route)) : matches, route);
  const tab = (target, content, current, attributes) => link(target, content, { "aria-current": current && "true", ...attributes });
  byId("views").replaceChildren(...Object.entries(views).map(([view, { name, size }]) =>
    tab({ ...lasting(route), view }, [`${name} `, element("span", {}, number(size(unselected)))], view === route.view, { id: `view-${view}` })));

  const byDevice = groupBy(matches, (c) => c.device);
  byId("devices").hidden = !severalDevices;
  byId("devices").replaceChildren(tab({ ...route, device: "" }, "All devices", !route.device, { id: "device-all" }), ...data.devices.map(({ index, results }) => {
    const bugs = failingBugs(byDevice.get(index) ?? []);
    const content = [deviceLabel(index), bugs ? element("span", { class: "badge bad" }, count(bugs, "bug")) : ""];
    return tab({ ...route, device: index }, content, String(index) === route.device, { id: `device-${index}`, title: results });
  }));

  if (byId("filter").value.trim() !== (route.q ?? "")) byId("filter").value = route.q ?? "";
  byId("outcome").value = route.outcome ?? "";
  const chips = Object.keys(selections).filter((name) => route[name]).map((name) => {
    const text = selections[name].says(route[name]);
    return link({ ...route, [name]: "" }, `${text} \u00d7`, { "aria-label": `Remove the filter: ${text}` });
  });
  if (Object.keys(route).length > 1) chips.push(link({ view: route.view }, "Clear all"));
  byId("chips").replaceChildren(...chips);
  byId("matches").textContent = `${number(onDevice(matches, route).length)} of ${count(cases.length, "case")}`;
}

// Back and Forward bring a view back as it was left: how far it was scrolled and opened, and where the focus was.
const visits = new Map();
const mostVisitsKept = 12;
let visit;

function show() {
  if (visit) Object.assign(visit, { scroll: scrollY, focused: document.activeElement });
  const control = document.activeElement.closest("nav") && document.activeElement.id;
  const first = !visit;
  const route = currentRoute();
  const matches = matching(route);
  drawControls(route, matches);

  const earlier = visits.get(history.state);
  const returning = earlier?.hash === location.hash;
  visit = returning ? earlier : { hash: location.hash, parts: drawView(onDevice(matches, route), route) };
  main.replaceChildren(...visit.parts);
  document.title = Object.keys(route).length === 1 && route.view === "bugs" ? pageTitle : `${main.querySelector("h2").textContent} - ${pageTitle}`;
  if (!returning) keep(visit);
  if (first) return;

  const focus = returning && visit.focused?.isConnected ? visit.focused : control ? byId(control) : main.querySelector("h2");
  focus.focus({ preventScroll: true });
  if (returning) scrollTo(0, visit.scroll); else revealResults();
}

function drawView(shown, route) {
  const parts = views[route.view].draw(shown, route);
  return shown.length || !cases.length ? parts : [...parts, element("p", {}, "No case matches. ", link({ view: route.view }, "Clear all filters"))];
}

function keep(latest) {
  const id = Math.random();
  try {
    history.replaceState(id, "");
  } catch {
    return; // a browser may refuse a great many changes in a short time
  }
  visits.set(id, latest);
  if (visits.size > mostVisitsKept) visits.delete(visits.keys().next().value);
}

// revealResults scrolls as little as puts the controls and the first results in sight.
function revealResults() {
  const controlsTop = document.querySelector("header").getBoundingClientRect().bottom + scrollY;
  if (scrollY > controlsTop || main.getBoundingClientRect().top > innerHeight / 2) scrollTo(0, controlsTop);
}

// A run of keystrokes makes one entry in the history.
let typing, typedHash;
function applyFilter() {
  clearTimeout(typing);
  const route = currentRoute();
  const q = byId("filter").value.trim();
  if (q === (route.q ?? "")) return;
  const target = address({ ...route, q });
  if (location.hash === typedHash) location.replace(target); else location.assign(target);
  typedHash = location.hash;
}

byId("filter").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(applyFilter, 150);
};
byId("filter").onkeydown = (event) => event.key === "Enter" ? applyFilter() : undefined;
byId("outcome").append(...outcomesOf(cases).map((outcome) => element("option", { value: outcome.name }, outcome.counted)));
byId("outcome").onchange = () => location.assign(address({ ...currentRoute(), outcome: byId("outcome").value }));
onkeydown = (event) => {
  if (event.key === "/" && event.target !== byId("filter") && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    byId("filter").select();
    byId("filter").focus();
  }
};
onhashchange = show;
history.scrollRestoration = "manual";
byId("controls").hidden = false;
show();
