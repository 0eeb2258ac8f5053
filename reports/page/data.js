
const data = JSON.parse(byId("data").textContent);
const devices = new Map(data.devices.map((device) => [device.index, device]));
const severalDevices = devices.size > 1;
const deviceLabel = (index) => `${index}: ${devices.get(index).label}`;
const noType = data.types.length - 1;
const noFlags = -1;
data.outcomes.forEach((outcome, rank) => { outcome.rank = rank; });
data.bugs.forEach((bug, rank) => { bug.rank = rank; });

const cases = byId("cases").textContent.split("\n").filter(Boolean).map((line) => {
  const [device, id, outcome, type, flags, bug, cause, detail, commands] = JSON.parse(line);
  const end = id.indexOf("/", id.indexOf("/") + 1);
  return {
    device, id, type, flags, detail, commands, test: end < 0 ? id : id.slice(0, end),
    outcome: data.outcomes[outcome], bug: data.bugs[bug - 1], cause: data.causes[cause],
  };
});

const isSkipped = (c) => c.outcome.name === "skip" || c.outcome.name === "unlisted_skip";
const failingBugs = (some) => new Set(some.filter((c) => c.bug?.section === 0).map((c) => c.bug)).size;
const onDevice = (some, route) => route.device ? some.filter((c) => String(c.device) === route.device) : some;
const outcomesOf = (some) => [...new Set(some.map((c) => c.outcome))].sort((a, b) => b.rank - a.rank);

// selections narrow the cases. Each that a route has is shown as a chip, with what it says here.
const selections = {
  bug: { of: (c) => c.bug?.key, says: () => "one bug" },
  case: { of: (c) => c.id, says: () => "one case" },
  test: { of: (c) => c.test, says: (value) => value },
  type: { of: (c) => data.types[c.type], says: (value) => `type ${value}` },
  flags: { of: (c) => data.flags[c.flags] ?? "other", says: (value) => `flags ${value}` },
  cause: { of: (c) => c.cause, says: (value) => value },
};

// matching returns the cases that pass all of a route's filters but that for the device.
function matching(route) {
  const tests = Object.keys(selections).filter((name) => route[name]).map((name) => (c) => selections[name].of(c) === route[name]);
  if (route.outcome) tests.push((c) => c.outcome.name === route.outcome);
  for (const word of (route.q ?? "").split(/\s+/).filter(Boolean)) {
    const pattern = new RegExp(word.replace(/\W/g, "\\$&"), "i");
    const bugs = new Set(data.bugs.filter((bug) => pattern.test(`${bug.title} ${bug.severity} ${bug.severity.replaceAll(" ", "_")} ${bug.key}`)));
    tests.push((c) => bugs.has(c.bug) || pattern.test(c.id) || pattern.test(c.cause) || pattern.test(c.detail));
  }
  return tests.reduce((kept, test) => kept.filter(test), cases);
}

// lasting is the filters that go along from one view to the next.
const lasting = ({ device, q, outcome }) => ({ device, q, outcome });
