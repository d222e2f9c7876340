// <meta name="generator" content="xo">
// Searches names.js as the reader types. It is a classic script, so that the site also works from a disk.
"use strict";

const MOST_RESULTS = 50;

const box = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const results = /** @type {HTMLElement} */ (document.getElementById("results"));
const home = /** @type {HTMLAnchorElement} */ (document.getElementById("home"));

/**
 * Lower is better, and Infinity is no match.
 * @param {string[]} entry
 * @param {string} word
 * @returns {number}
 */
function rank([module, name, , documentation], word) {
  const own = (name || module.slice(module.lastIndexOf("/") + 1)).toLowerCase();
  const whole = (name ? `${module}.${name}` : module).toLowerCase();
  const tests = [
    own === word || whole.endsWith(`/${word}`) || whole === word,
    own.startsWith(word),
    whole.includes(word),
    documentation.toLowerCase().includes(word),
  ];
  return tests.includes(true) ? tests.indexOf(true) : Infinity;
}

/**
 * @param {string[]} entry
 * @returns {HTMLElement}
 */
function itemOf([module, name, address, documentation]) {
  const link = document.createElement("a");
  link.href = new URL(address, home.href).href;
  link.textContent = name ? `${module}.${name}` : module;
  const summary = document.createElement("p");
  summary.textContent = documentation.split("\n\n")[0];
  const item = document.createElement("li");
  item.append(link, summary);
  return item;
}

function search() {
  const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = NAMES.map((entry) => ({ entry, score: words.reduce((sum, word) => sum + rank(entry, word), 0) }))
    .filter(({ score }) => score < Infinity)
    .sort((one, other) => one.score - other.score)
    .slice(0, MOST_RESULTS);
  results.replaceChildren(...(found.length > 0 ? found.map(({ entry }) => itemOf(entry)) : ["Nothing was found."]));
  results.hidden = words.length === 0;
}

function close() {
  box.value = "";
  results.hidden = true;
}

box.addEventListener("input", search);
results.addEventListener("click", close);
addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
  if (event.key === "Enter" && event.target === box && !results.hidden) results.querySelector("a")?.click();
  if (event.key !== "/" || event.target === box) return;
  event.preventDefault();
  box.focus();
});
