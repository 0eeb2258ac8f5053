package e2e

import (
	"html"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/result"
)

// pageTools are what a test's script may call.
const pageTools = `
const seen = [];
const show = (label, value) => seen.push(label + ": " + value + "\n");
const all = (selector) => [...document.querySelectorAll(selector)];
const text = (selector) => document.querySelector(selector).textContent;
const settle = () => new Promise((done) => setTimeout(done, 500));
const inSight = (selector) => { const { top } = document.querySelector(selector).getBoundingClientRect(); return top >= 0 && top < innerHeight; };
async function enter(id, value, event) {
  const field = document.getElementById(id);
  field.value = value;
  field.dispatchEvent(new Event(event));
  await settle();
}
// change does something that changes the address, and waits for the page to follow.
const change = (action) => new Promise((done) => { addEventListener("hashchange", done, { once: true }); action(); });
const click = (selector, n = 0) => change(() => { all(selector).at(n).focus(); all(selector).at(n).click(); });
const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));`

// browse opens a page in headless Chromium, and runs a script on it. The output is what that shows.
func (m machine) browse(t *testing.T, page, script string, flags ...string) outcome {
	t.Helper()
	m.write(t, "browsed.html", m.read(t, page)+"<script>{"+pageTools+"\n(async () => {"+script+`})()
		.catch((error) => show("error", error)).then(() => { document.documentElement.textContent = seen.join(""); })}</script>`)
	flags = append(flags, strings.Fields(`--headless --disable-gpu --log-level=3 --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --virtual-time-budget=20000 --dump-dom`)...)
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	out := execute(t, exec.Command(needProgram(t, "chromium"), append(flags, "--user-data-dir="+t.TempDir(), "file://"+m.path("browsed.html"))...))
	if out.stdout = html.UnescapeString(out.stdout); strings.Contains(out.stdout, "<script") {
		t.Fatalf("the script did not end\n%s", out.stderr)
	}
	return out
}

const (
	wrongCode = "buffers/read_errors/error=buffer_ends_outside"
	skipped   = "buffers/migrate_two_devices"
)

// twoBugs has the results of a driver with wrong data and of one with a wrong error code.
func twoBugs(t *testing.T) machine {
	m := inFolder(t)
	m.with("refusal_has_wrong_code").clconform(t, "run", fiveReads, wrongCode, "--json=code.json").expect(t, 1)
	m.with(knownBug).clconform(t, "run", fiveReads, wrongCode, "--json=data.json").expect(t, 1)
	m.clconform(t, "bugs", "code.json", "data.json", "--html=r.html").expect(t, 1)
	return m
}

func TestThePageLeadsWithTheWorstBugAndComparesDrivers(t *testing.T) {
	twoBugs(t).browse(t, "r.html", `
		const rows = () => all("main tbody tr").map((tr) => [...tr.querySelectorAll("td")].map((td) => td.textContent).slice(0, -1)).join("|");
		show("title", document.title);
		show("fetched", performance.getEntriesByType("resource").length + all("[src], link").length);
		show("rows", rows());
		show("spec", all("main tbody a").at(-1).href);
		await click("#device-0");
		show("one device", rows());
		await click("#device-all");
		await click("tbody th a");
		show("bug", text("main"));
		let copied;
		navigator.clipboard.writeText = async (text) => { copied = text; };
		all(".command button")[0].click();
		await settle();
		show("copied", copied + " " + text(".command button"));`,
	).expect(t, 0, "title: pthread", "fetched: 0\n", "rows: wrong data,ok,1|wrong error code,1,ok\n", "spec: https://registry.khronos.org/",
		"one device: wrong error code,1\n", "passes these cases", "has it in 1 case", "bytes of", "copied: clconform run --device 0 --seed 1 buffers/read/", " Copied\n")
}

func TestEachViewOfThePageHasALinkAndBackReturns(t *testing.T) {
	twoBugs(t).browse(t, "r.html", `
		await click("tbody th a", 1);
		const [bug, title] = [location.hash, text("h2")];
		await click("#view-tests");
		await click(".matrix .bad", -1);
		show("square", text("#matches") + ", " + all("#chips a").map((a) => a.textContent));
		await click("#chips a", 2);
		show("wider", text("#matches"));
		await change(() => history.go(-2));
		show("back", text("h2") + ", on " + document.activeElement.title);
		await change(() => { location.hash = bug; });
		show("link", text("h2") === title && document.title.startsWith(title));
		await change(() => { location.hash = "view=constructor&bug=<b>&device=9&outcome=%"; });
		show("bad link", text("h2"));`,
	).expect(t, 0, "square: 1 of 12 cases, buffers/read ×,type int ×,flags ", "wider: 5 of 12 cases\n",
		"back: Tests, those that fail first, on buffers/read, int, ", "link: true\n", "bad link: This report has no such bug\n")
}

func TestThePageFiltersByIDCauseBugAndOutcome(t *testing.T) {
	m := twoBugs(t)
	m.edit(t, "data.json", "data.json", func(r *result.Run) {
		for i := range r.Cases {
			r.Cases[i].Cause = strings.Replace(r.Cases[i].Cause, "differs", "has gone astray", 1)
		}
	})
	m.clconform(t, "bugs", "code.json", "data.json", "--html=r.html").expect(t, 1)
	m.browse(t, "r.html", `
		const entries = history.length;
		for (const words of ["READ use_host", "differ, (", "astray", "wrong_error_code", "nowhere"]) {
			await enter("filter", words, "input");
			show(words, text("#matches") + ", " + text("#view-bugs"));
		}
		show("empty", text("main"));
		show("entries", history.length - entries);
		await click("#chips a", -1);
		await enter("outcome", "fail", "change");
		show("by outcome", text("#matches") + document.getElementById("filter").value);`,
	).expect(t, 0, "READ use_host: 2 of 12 cases", "differ, (: 1 of 12", "astray: 1 of 12 cases, Bugs 1\n", "wrong_error_code: 1 of 12 cases, Bugs 1\n",
		"No case matches", "entries: 1\n", "by outcome: 2 of 12 cases\n")
}

func TestAGreenPageSaysWhatWasSkippedAndWhatIsKnown(t *testing.T) {
	m := inFolder(t).with(knownBug)
	m.clconform(t, "run", fiveReads, skipped, "--baseline=known.csv", "--update-baseline", "--json=r.json")
	m.clconform(t, "report", "r.json", "--baseline=known.csv", "--html=r.html").expect(t, 0)
	m.browse(t, "r.html", `
		show("front", text("h1") + text("main"));
		await click("tbody th a");
		show("skips", new Set(all("summary .badge").map((badge) => badge.textContent)).size + text("main .badge"));`,
	).expect(t, 0, "front: PASSED pthread", "No new bugs", "the device lacks a second device on its platform in "+skipped,
		"Known to the baseline: 1 bug", "skips: 1SKIP\n")
}

func TestThePageWorksByKeyboardOnANarrowDarkScreen(t *testing.T) {
	twoBugs(t).browse(t, "r.html", `
		const luminance = (color) => color.match(/\d+/g).slice(0, 3).reduce((sum, c, i) => sum + [.2126, .7152, .0722][i] * ((c / 255 + .055) / 1.055) ** 2.4, .05);
		const behind = (node) => { const color = getComputedStyle(node).backgroundColor; return color.startsWith("rgba") ? behind(node.parentElement) : color; };
		const contrast = (node) => Math.exp(Math.abs(Math.log(luminance(getComputedStyle(node).color) / luminance(behind(node)))));
		show("dark", luminance(behind(document.body)) < .1 && innerWidth < 700);
		for (const target of ["tbody th a", "#view-cases", "#view-tests"]) {
			await click(target);
			const faint = all("body *").filter((node) => node.offsetParent && node.firstChild?.nodeType === Node.TEXT_NODE && contrast(node) < 4.5);
			show(target, "fits " + (document.documentElement.scrollWidth <= innerWidth) + ", faint " + faint.length + ", on " + document.activeElement.tagName);
		}
		all(".matrix a")[0].focus();
		["ArrowRight", "ArrowRight"].forEach(press);
		show("arrows", document.activeElement.title);
		press("/");
		show("slash", document.activeElement.id);`,
		"--window-size=500,700", "--blink-settings=preferredColorScheme=0",
	).expect(t, 0, "dark: true\n", "tbody th a: fits true, faint 0, on H2\n", "#view-cases: fits true, faint 0, on A\n", "#view-tests: fits true, faint 0",
		"arrows: buffers/read, int, alloc_host_ptr:", "slash: filter\n")
}

func TestThePageDrawsLittleOfALargeRunAndKeepsItInSight(t *testing.T) {
	m := inFolder(t)
	m.clconform(t, "report", m.madeUpRun(t, 100_000, 10, 1)[0], "--html", "r.html").expect(t, 1)
	m.browse(t, "r.html", `
		show("all", text("#matches"));
		for (const view of ["tests", "cases"]) {
			await click("#view-" + view);
			show(view, all("*").length < 15000);
		}
		scrollTo(0, 2000);
		await enter("filter", "n=99990", "input");
		show("found", inSight("summary") + ", " + text("#matches") + ": " + text("main"));
		await change(() => history.back());
		show("back at", scrollY);`,
	).expect(t, 0, "all: 100,000 of 100,000 cases\n", "tests: true\n", "cases: true\n", "found: true, 1 of 100,000 cases", "bytes of host memory differ", "back at: 2000\n")
}
