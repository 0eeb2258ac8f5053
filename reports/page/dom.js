"use strict";
// Text from a driver only ever becomes a text node or an attribute's value, never markup.

const byId = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

// element leaves out an attribute that is false, and a child that is "".
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child !== ""));
  return node;
}

const quiet = (text) => element("span", { class: "quiet" }, text);
const heading = (...content) => element("h2", { tabindex: -1 }, ...content);

// address is that of a view. A route has the view's name and its filters, all of them texts.
const address = (route) => "#" + new URLSearchParams(Object.entries(route).filter(([, value]) => value !== "" && value !== undefined))
  .toString().replace(/%2F|%3D|%7E/g, decodeURIComponent);
const link = (route, content, attributes = {}) => element("a", { href: address(route), ...attributes }, ...[content].flat());

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return groups;
}

// paged draws the first items into a parent, with a button after its holder for the next ones.
function paged(items, pageSize, draw, parent = element("div", {}), holder = parent) {
  let shown = 0;
  const more = element("button", { class: "more" });
  const extend = () => {
    const added = items.slice(shown, shown + pageSize).map((item, i) => draw(item, shown + i));
    parent.append(...added);
    shown += pageSize;
    more.hidden = shown >= items.length;
    more.textContent = more.hidden ? "" : `Show more (${number(items.length - shown)} left)`;
    return added;
  };
  more.onclick = () => extend()[0].querySelector("a:not([tabindex]), summary").focus();
  extend();
  return element("div", {}, holder, more);
}

function table(className, headings, items, drawRow) {
  const body = element("tbody", {});
  const whole = element("table", { class: className }, element("thead", {}, element("tr", {}, ...headings)), body);
  return paged(items, 200, (item) => element("tr", {}, ...drawRow(item)), body, element("div", { class: "scroll" }, whole));
}

const column = (text, attributes = {}) => element("th", { scope: "col", ...attributes }, text);

function copyButton(code, what) {
  const button = element("button", { title: `Copy the ${what} command`, "aria-live": "polite" }, "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch { // a page that came by plain HTTP has no clipboard
      getSelection().selectAllChildren(code);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => { button.textContent = "Copy"; }, 2000);
  };
  return button;
}
