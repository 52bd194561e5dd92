// One attack, a turn or a procedure, with the page's dice or the player's own.

import { call } from "../api.js";
import { button, h, percent, put, words } from "../dom.js";
import { field, form, optionFields, optionsOf, remember, rulingFields, rulingsOf, select, showError, valueOf, weaponField } from "../form.js";
import { act, resultCard } from "../result.js";

export function actionField(game, chosen, skipped = []) {
  const procedures = game.procedures.filter((each) => !skipped.includes(each.name)).map((each) => [each.name, words(each.name)]);
  return field("Action", select("action", [["attack", "One attack"], ["turn", "A whole turn"], ...procedures], chosen), null, "broad");
}

export default function attack(game, params) {
  const place = h("div", { "aria-live": "polite" }, h("p", { class: "empty" }, "Choose a weapon and a target, then roll. Whatever you leave blank takes its default."));
  const extras = h("div");
  const asking = form((how) => roll(how),
    h("div", { class: "fields" }, weaponField(game.id, "Weapon", "weapon", params.get("weapon") ?? game.example), actionField(game, params.get("action"), ["end-turn"])),
    extras,
    optionFields(game.options, params),
    rulingFields(game, (id) => params.get(`ruling.${id}`)),
    h("p", { class: "actions sticky" }, h("button", { class: "primary", value: "roll" }, "Roll"), h("button", { value: "typed" }, "Type my dice")));
  const procedureOf = (action) => game.procedures.find((each) => each.name === action);

  function offer() {
    const procedure = procedureOf(valueOf(asking, "action"));
    put(extras, procedure && [h("p", { class: "faint" }, procedure.summary, " ", button("Its odds", odds, { class: "link" })), optionFields(procedure.options.map((each) => ({ ...each, common: true })), params)]);
  }

  function request(action, resumed) {
    const procedure = procedureOf(action);
    const allowed = new Set([...game.options.filter((each) => !(resumed && each.opening)), ...(procedure?.options ?? [])].map((each) => each.name));
    const options = Object.fromEntries(Object.entries(optionsOf(asking)).filter(([name]) => allowed.has(name)));
    const weapon = procedure?.weapon === "none" ? "" : valueOf(asking, "weapon");
    return { game: game.id, weapon, options, rulings: rulingsOf(asking), ...(procedure ? { procedure: action } : { turn: action === "turn" }) };
  }

  async function odds() {
    try {
      const { outcomes } = await call("resolve", { ...request(valueOf(asking, "action")), odds: true });
      put(place, h("div", { class: "card figures" }, Object.entries(outcomes).map(([name, chance]) => h("p", null, h("b", null, percent(chance)), name))));
    } catch (error) {
      showError(page, place, error);
    }
  }

  function roll(how, action = valueOf(asking, "action"), state = null) {
    remember(asking, "attack", game.id);
    const body = { ...request(action, state), state, dice: how === "typed" ? [] : null };
    const done = (result) => {
      const next = result.next.map((name) => button(words(name), () => roll(how, name, result.state)));
      put(place, resultCard(result), h("p", { class: "actions" }, h("span", { class: "faint" }, "Carry on:"), next));
      place.scrollIntoView({ block: "nearest" });
    };
    act(body.procedure ? "resolve" : "attack", body, { scope: page, place, done });
  }

  asking.elements.action.addEventListener("change", offer);
  offer();
  const page = h("div", { class: "split" }, h("section", { class: "card" }, asking), place);
  return page;
}
