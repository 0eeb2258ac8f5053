
const tone = (outcome) => `${outcome.tone} ${outcome.name}`;
const badge = (outcome, form = "heading") => element("span", { class: `badge ${tone(outcome)}` }, outcome[form]);

// entries splits a message at its labels. Each is padded to seven columns, and so is each further line.
function entries(text) {
  return text.split(/\n(?! {7})/).filter(Boolean).map((entry) => {
    const labelled = /^(?=.{6} )[a-z]+ +/.exec(entry.slice(0, 7))?.[0].length === 7;
    return labelled ? [entry.slice(0, 7).trim(), entry.slice(7).replaceAll("\n       ", "\n")] : ["", entry];
  });
}

const specLink = (bug, text) => bug.spec ? element("a", { href: bug.spec, target: "_blank", rel: "noreferrer" }, text) : "";

function drawDetail(c, route) {
  const lines = element("dl", { class: "lines" });
  const add = (label, ...content) => lines.append(element("dt", {}, label), element("dd", {}, ...content));
  add("case", link({ view: "cases", case: c.id, device: severalDevices ? c.device : "" }, element("code", {}, c.id), { title: "A link to this case alone" }));
  if (severalDevices) add("device", deviceLabel(c.device));
  if (c.bug && route.bug !== c.bug.key) add("bug", link({ view: "bugs", bug: c.bug.key, device: route.device }, c.bug.title));
  for (const [label, text] of entries(c.detail)) add(label, element("pre", {}, text));
  if (c.bug?.spec) add("spec", specLink(c.bug, c.bug.number ? `section ${c.bug.number} of the specification` : "the specification"));
  for (const [label, text] of entries((c.commands ?? devices.get(c.device).commands.map((start) => start + c.id)).join("\n"))) {
    const code = element("code", {}, text);
    add(label, element("div", { class: "command" }, code, copyButton(code, label)));
  }
  return element("div", { class: "detail" }, lines);
}

function drawCase(c, route, open) {
  const summary = element("summary", {}, badge(c.outcome), element("code", {}, c.id), severalDevices ? quiet(deviceLabel(c.device)) : "");
  const whole = element("details", { open }, summary);
  whole.ontoggle = () => whole.open && whole.childElementCount === 1 && whole.append(drawDetail(c, route));
  whole.ontoggle();
  return whole;
}

// worstFirst puts the cases of the worst bug first, and then the others by their outcome.
function worstFirst(some) {
  const rank = (c) => c.bug?.section === 0 ? c.bug.rank - data.bugs.length : (data.outcomes.length - c.outcome.rank) * (data.bugs.length + 1) + (c.bug?.rank ?? 0);
  return [...groupBy(some, rank)].sort(([a], [b]) => a - b).flatMap(([, alike]) => alike);
}

function casesView(shown, route) {
  const title = route.case ?? route.test ?? "Cases, the worst first";
  return [heading(title), paged(worstFirst(shown), 100, (c, i) => drawCase(c, route, i === 0))];
}
