// Forms, built from a game's declarations. Values go to the server as typed, and it does the checking.

import { call } from "./api.js";
import { button, h, latest, put } from "./dom.js";

let fieldCount = 0;

export function field(label, control, help, kind = "") {
  control.id = `field-${++fieldCount}`;
  const parts = [h("label", { for: control.id }, label), control];
  if (control.type === "checkbox") parts.reverse();
  return h("div", { class: `field ${control.type === "checkbox" ? "tick" : kind}`, title: help }, parts);
}

export function select(name, choices, chosen) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  return h("select", { name }, pairs.map(([value, text]) => h("option", { value, selected: value === chosen }, text)));
}

export const input = (name, value, props) =>
  h("input", { name, value, autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...props });

function control(option, value) {
  const { name, kind, choices, many } = option;
  if (kind === "flag" && option.default === false) return input(name, "yes", { type: "checkbox", checked: value === "yes" });
  if (kind === "flag") return select(name, [["", "—"], "yes", "no"], value);
  if (kind === "choice" && !many) return select(name, [["", option.default ?? "—"], ...choices.filter((c) => c !== option.default)], value);
  return input(name, value, { placeholder: option.default || null, inputmode: option.low >= 0 && kind === "whole" ? "decimal" : null });
}

function optionField(option, params, folded) {
  const made = control(option, params?.get(option.name));
  made.dataset.option = "";
  const element = field(option.label, made, option.help, folded && option.kind === "text" ? "broad" : "");
  const help = h("small", { id: `${made.id}-help`, class: folded ? null : "unseen" }, option.help);
  made.setAttribute("aria-describedby", help.id);
  element.append(help);
  return element;
}

const SIDES = { wielder: "More about the wielder", weapon: "More about the weapon", target: "More about the target", scene: "Circumstances" };

/** The few common options, and the rest folded away by what they describe. */
export function optionFields(options, params) {
  const group = (list, folded) => h("div", { class: `fields ${folded ? "explained" : ""}` }, list.map((each) => optionField(each, params, folded)));
  const sides = Object.keys(SIDES);
  const common = options.filter((each) => each.common).sort((a, b) => sides.indexOf(a.side) - sides.indexOf(b.side));
  const folds = sides.map((side) => {
    const rest = options.filter((each) => !each.common && each.side === side);
    const open = rest.some((each) => params?.get(each.name));
    return rest.length > 0 && h("details", { open }, h("summary", null, SIDES[side]), group(rest, true));
  });
  return [common.length > 0 && group(common, false), folds];
}

/** Each ruling as a choice, folded away. `chosen` gives the choice in force for an id, if it is not the default. */
export function rulingFields(game, chosen) {
  const ruling = ({ id, question, choices }) => {
    const [usual, ...others] = Object.entries(choices);
    const made = select(`ruling.${id}`, [["", usual[1]], ...others], chosen(id));
    return field(question, made, null, "wide");
  };
  const open = game.rulings.some(({ id }) => chosen(id));
  return h("details", { open }, h("summary", null, "Rulings"), h("div", { class: "fields" }, game.rulings.map(ruling)));
}

export const rulingsOf = (form) =>
  Object.fromEntries([...new FormData(form)].filter(([name, value]) => name.startsWith("ruling.") && value).map(([name, value]) => [name.slice(7), value]));

export function weaponField(game, label, name, value) {
  const made = input(name, value, { placeholder: "A name, or a line from a stat block" });
  const element = field(label, made, null, "wide");
  const list = h("datalist", { id: `${made.id}-list` });
  made.setAttribute("list", list.id);
  const suggest = latest(async (isLatest) => {
    const shelf = await call("armory", { game, search: made.value.slice(0, 40) }).catch(() => null);
    if (shelf && isLatest()) put(list, shelf.weapons.map((weapon) => h("option", { value: weapon.name })));
  });
  made.addEventListener("input", suggest);
  made.addEventListener("focus", suggest);
  element.append(list);
  return element;
}

export function optionsOf(form) {
  const filled = [...form.querySelectorAll("[data-option]")].filter((each) => (each.type === "checkbox" ? each.checked : each.value.trim()));
  return Object.fromEntries(filled.map((each) => [each.name, each.value.trim()]));
}

export const valueOf = (form, name) => new FormData(form).get(name)?.trim() ?? "";

/** Puts the form's values in the address, so that it can be shared. */
export function remember(form, view, game) {
  const typed = [...new FormData(form)].filter(([, value]) => typeof value === "string" && value);
  if (form.isConnected) history.replaceState(null, "", `#/${view}?${new URLSearchParams([["game", game], ...typed])}`);
}

export function clearErrors(scope) {
  scope.querySelectorAll(".error").forEach((each) => each.remove());
  scope.querySelectorAll("[aria-invalid]").forEach((each) => each.removeAttribute("aria-invalid"));
}

/** Shows an error beside its field, or else in `fallback`. `overrule` is offered for a refusal. */
export function showError(scope, fallback, error, overrule) {
  clearErrors(scope);
  const culprit = error.field && scope.querySelectorAll(`[name="${CSS.escape(error.field)}"]`)[error.index ?? 0];
  const message = h("p", { class: "error", role: "alert" }, error.message);
  if (overrule && error.rule) message.append(" ", button(`Overrule ${error.rule}`, () => overrule(error.rule)));
  if (!culprit) return void fallback.prepend(message);
  culprit.setAttribute("aria-invalid", "true");
  culprit.closest("details")?.setAttribute("open", "");
  culprit.closest(".field").after(message);
}

export const form = (onsubmit, ...children) =>
  h("form", { onsubmit: (event) => (event.preventDefault(), onsubmit(event.submitter?.value)) }, children);
