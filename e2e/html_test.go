package e2e

import (
	"html"
	"os/exec"
	"strings"
	"testing"
)

// pageTools are what a test's script may call.
const pageTools = `
const seen = [];
const show = (label, value) => seen.push(label + ": " + value + "\n");
const all = (selector) => [...document.querySelectorAll(selector)];
const text = (selector) => document.querySelector(selector).textContent;
async function enter(id, value, event) {
  const field = document.getElementById(id);
  field.value = value;
  field.dispatchEvent(new Event(event));
  await new Promise((done) => setTimeout(done, 500));
}`

// browse opens a page in headless Chromium, and runs a script on it. The output is what that shows.
func (m machine) browse(t *testing.T, page, script string) outcome {
	t.Helper()
	m.write(t, "browsed.html", m.read(t, page)+"<script>{"+pageTools+"\n(async () => {"+script+`})()
		.catch((error) => show("error", error)).then(() => { document.documentElement.textContent = seen.join(""); })}</script>`)
	out := execute(t, exec.Command(needProgram(t, "chromium"), "--headless", "--no-sandbox", "--disable-gpu", "--log-level=3", "--disable-background-networking",
		"--user-data-dir="+m.path("profile"), "--virtual-time-budget=10000", "--dump-dom", "file://"+m.path("browsed.html")))
	if out.stdout = html.UnescapeString(out.stdout); strings.Contains(out.stdout, "<script") {
		t.Fatalf("the script did not end\n%s", out.stderr)
	}
	return out
}

func TestThePageHasTheMatrixAFilterAndEachFailure(t *testing.T) {
	m := inFolder(t).with(knownBug, twinDevices)
	m.clconform(t, "run", fiveReads, fiveWrites, "buffers/read/type=float", "--html", "r.html").expect(t, 1)
	m.browse(t, "r.html", `
		show("fetched", performance.getEntriesByType("resource").length + all("[src], link").length);
		show("columns", all("thead th").map((th) => th.textContent));
		show("squares", all(".strip button").length + " with " + all(".strip .bad").length + " red");
		all(".strip .bad").at(-1).click();
		show("clicked", text("#list"));
		await enter("filter", "WRITE use_host", "input");
		show("by ID", text("#matches") + " and " + all("#groups details").length + " groups");
		await enter("filter", "differ, (", "input");
		show("by message", text("#matches"));
		await enter("filter", "", "input");
		await enter("outcome", all("option").find((o) => o.text === "failed").value, "change");
		show("by outcome", text("#matches"));`,
	).expect(t, 0, "fetched: 0\n", "columns: int,float,int,float\n", "squares: 30 with 6 red\n",
		"clicked: buffers/write, int, alloc_copy_host_ptr: 1 of 1 case failed", "found  ", "clconform run --device 1 --seed 1 "+badWrite,
		"by ID: 2 of 30 cases and 0 groups\n", "by message: 6 of 30 cases\n", "by outcome: 6 of 30 cases\n")
}

func TestThePageDrawsLittleOfALargeRun(t *testing.T) {
	m := inFolder(t)
	m.clconform(t, "report", m.madeUpRun(t, 100_000, 10, 1)[0], "--html", "r.html").expect(t, 1)
	m.browse(t, "r.html", `
		show("all", text("#matches"));
		show("light", all("*").length < 15000);
		await enter("filter", "n=99990", "input");
		show("found", text("#matches") + ": " + text("#list"));`,
	).expect(t, 0, "all: 100,000 of 100,000 cases\n", "light: true\n", "found: 1 of 100,000 cases", "bytes of host memory differ")
}
