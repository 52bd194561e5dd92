// A game's rules, rulings, procedures and stand-ins.

import { call } from "../api.js";
import { h, latest, put } from "../dom.js";
import { clearErrors, field, form, input, remember, showError, valueOf } from "../form.js";

export default function rules(game, params) {
  const place = h("div", { class: "stack" });
  const search = form(() => {}, h("div", { class: "fields" }, field("Search the rules", input("term", params.get("term"), { type: "search" }), null, "wide")));
  const section = (title, entries) => entries.length > 0 && h("section", { class: "card" }, h("h2", null, title), h("dl", null, entries));
  const entry = (id, ...text) => [h("dt", null, id), h("dd", null, text)];
  const tag = (text) => h("span", { class: "tag" }, text);

  const load = latest(async (isLatest) => {
    remember(search, "rules", game.id);
    try {
      const found = await call("rules", { game: game.id, term: valueOf(search, "term") });
      if (!isLatest()) return;
      clearErrors(page);
      const rule = (each) => entry(each.id, each.text, each.status === "prompted" && tag("the GM decides"), each.stand_in && tag("stand-in"));
      const choice = (ruling) => ([name, meaning]) => h("li", null, h("b", null, name), `: ${meaning}`, name === ruling.default && tag("default"));
      put(place,
        [...new Set(found.rules.map((each) => each.section))].map((title) => section(title, found.rules.filter((each) => each.section === title).map(rule))),
        section("Rulings", found.rulings.map((each) => entry(each.id, each.question, h("ul", null, Object.entries(each.choices).map(choice(each)))))),
        section("Procedures", Object.entries(found.procedures).map(([name, summary]) => entry(name, summary))),
        section("Stand-ins", found.stand_ins.map((name) => entry(name, "Not the game's own figures. You can export them, edit them and import them back."))));
    } catch (error) {
      if (isLatest()) showError(page, put(place), error);
    }
  });

  search.addEventListener("input", load);
  const page = h("div", { class: "stack reading" }, search, place);
  load();
  return page;
}
