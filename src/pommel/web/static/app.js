// The address picks the view and the game: #/odds?game=...&weapon=...

import { call, describe } from "./api.js";
import { h, link, put } from "./dom.js";
import armory from "./views/armory.js";
import attack from "./views/attack.js";
import homebrew from "./views/homebrew.js";
import odds from "./views/odds.js";
import rules from "./views/rules.js";
import table from "./views/table.js";

const VIEWS = { armory, attack, odds, homebrew, table, rules };
const main = document.querySelector("main");
const picker = document.querySelector("#game");
let shown = 0;
// The last attack is kept, so that following a rule's link and coming back does not lose its result.
let kept = {};

function address() {
  const [, view, query] = location.hash.match(/^#\/(\w+)\??(.*)$/) ?? [];
  return { view: Object.hasOwn(VIEWS, view) ? view : "attack", params: new URLSearchParams(query) };
}

async function route(event) {
  if (document.body.dataset.view === "attack") kept = { url: event?.oldURL, page: main.lastChild };
  const mine = ++shown;
  const { view, params } = address();
  try {
    if (!picker.options.length) {
      put(picker, Object.entries(await call("games")).map(([value, title]) => h("option", { value }, title)));
    }
    const wanted = [params.get("game"), localStorage.getItem("game")];
    picker.value = wanted.find((id) => [...picker.options].some((each) => each.value === id)) ?? picker.value;
    const game = await describe(picker.value);
    if (mine !== shown) return;
    localStorage.setItem("game", game.id);
    document.title = `${view} · ${game.title} · pommel`;
    document.body.dataset.view = view;
    const tab = (name) => h("a", { href: link(name, { game: game.id }), "aria-current": name === view && "page" }, name);
    put(document.querySelector("nav"), Object.keys(VIEWS).map(tab));
    put(main, h("h1", { class: "unseen" }, view), kept.url === location.href ? kept.page : VIEWS[view](game, params));
    if (mine > 1 && document.activeElement !== picker) main.focus({ preventScroll: true });
  } catch (error) {
    put(main, h("p", { class: "error", role: "alert" }, error.message));
  }
}

picker.addEventListener("change", () => (location.hash = link(address().view, { game: picker.value })));
addEventListener("hashchange", route);
route();
