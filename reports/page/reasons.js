
// drawReasons has a row for each outcome and cause of the cases, which leads to them.
function drawReasons(some, route) {
  const rows = [...groupBy(some, (c) => `${c.outcome.name} ${c.cause}`).values()];
  rows.sort((a, b) => b[0].outcome.rank - a[0].outcome.rank || b.length - a.length);
  return table("rows", [column("outcome"), column("why"), column("cases", { class: "number" })], rows, (alike) => {
    const { outcome, cause } = alike[0];
    const tests = [...new Set(alike.map((c) => c.test))];
    const where = tests.slice(0, 3).join(", ") + (tests.length > 3 ? ` and ${count(tests.length - 3, "more test")}` : "");
    return [
      element("td", {}, badge(outcome)),
      element("th", { scope: "row" }, link({ ...lasting(route), view: "cases", outcome: outcome.name, cause }, cause || outcome.counted), " ", quiet(`in ${where}`)),
      element("td", { class: "number", "data-label": "cases" }, number(alike.length)),
    ];
  });
}

function skippedView(shown, route) {
  const skipped = shown.filter(isSkipped);
  return [heading("What was skipped, and why"), skipped.length ? drawReasons(skipped, route) : element("p", {}, "Nothing.")];
}
