// An attack's card, and the questions on the way to it.

import { call } from "./api.js";
import { h, number, put, ruleLink, sentence, signed } from "./dom.js";
import { clearErrors, field, form, input, select, showError, valueOf } from "./form.js";

const JOINED = ["assumed", "stand-in"];
const FOOTNOTES = ["stand-in", "ruling"];
const NOTES = { skipped: "Row not read", override: "Your figures", "not-applied": "Not applied" };

function noteList(game, notes, place) {
  const item = ({ kind, id, text }) =>
    h("li", { class: kind }, h("b", null, `${NOTES[kind] ?? sentence(kind)}: `), text,
      ["ruling", "overruled"].includes(kind) && [" · ", ruleLink(game, id)]);
  const joined = (kind) => ({ kind, text: notes.filter((each) => each.kind === kind).map((each) => each.text).join("; ") });
  const lines = [...JOINED.map(joined).filter((each) => each.text), ...notes.filter((each) => !JOINED.includes(each.kind)).slice(0, 30)];
  return lines.length > 0 && h("ul", { class: `notes ${place}` }, lines.map(item));
}

/** What was assumed, left out or changed for this one result. It belongs beside the verdict. */
export const leadingNotes = (game, notes) => noteList(game, notes.filter((each) => !FOOTNOTES.includes(each.kind)), "leading");

export const footnotes = (game, notes) => noteList(game, notes.filter((each) => FOOTNOTES.includes(each.kind)), "foot");

function stepRow(game, step, at) {
  const faces = step.faces?.length > 1 ? ` (${step.faces.join(", ")})` : "";
  return h("li", { class: step.why_not && "unused" },
    h("span", { class: step.faces ? "value die" : "value" }, at === 0 || step.faces ? number(step.value) : step.value ? signed(step.value) : ""),
    h("span", null, step.label + faces, step.why_not && `: ${step.why_not}`),
    ruleLink(game, step.rule));
}

function tallyBlock(game, tally) {
  const against = tally.against != null && h("span", { class: tally.passed ? "good" : "bad" }, ` against ${tally.against_name} ${tally.against}: ${tally.passed ? "succeeds" : "fails"}`);
  const steps = (list) => h("ol", { class: "steps" }, list.map((step, at) => stepRow(game, step, at)));
  return h("div", { class: "tally" },
    h("h4", null, `${sentence(tally.title)} ${number(tally.total)}`, against),
    steps(tally.steps),
    tally.against_steps && [h("small", null, `${tally.against_name} ${tally.against} is`), steps(tally.against_steps)]);
}

export function resultCard(result) {
  const { game, events } = result;
  const harmed = events.some((event) => event.harm.some((harm) => harm.to === 0));
  const eventBlock = (event) => h("section", { class: "event" },
    h("h3", null, event.title, events.length > 1 && event.outcome && h("span", { class: `tag ${event.outcome}` }, event.outcome)),
    h("div", { class: "tallies" }, event.tallies.map((tally) => tallyBlock(game, tally))),
    event.effects.map((effect) => h("p", { class: "effect" }, effect.text, " ", ruleLink(game, effect.rule))));
  return h("article", { class: "card result" },
    h("h2", { class: `verdict ${result.outcome}` }, sentence(result.outcome),
      harmed && h("span", null, `${number(result.damage)} damage`, result.nonlethal > 0 && ` (${number(result.nonlethal)} nonlethal)`)),
    leadingNotes(game, result.notes),
    events.map(eventBlock),
    footnotes(game, result.notes));
}

/** Sends an action, asks in `place` for each die or choice that it lacks, and hands on the result. */
export async function act(path, body, around) {
  const { scope, place, done, failed, latest } = around;
  const again = (changes) => act(path, { ...body, ...latest?.(), ...changes }, around);
  clearErrors(scope);
  try {
    await done(await call(path, body));
  } catch (error) {
    if (error.question) return ask(place, error.question, body, again);
    showError(scope, place, error, (rule) => again({ overrule: [...(body.overrule ?? []), rule] }));
    failed?.(error);
  }
}

function ask(place, question, body, again) {
  const rolled = question.rolled ?? [];
  const isDice = question.kind === "dice";
  const name = isDice ? "dice" : "answer";
  const control = question.choices ? select(name, question.choices) : input(name, "", { required: true, inputmode: isDice ? "tel" : null });
  const submit = () => {
    const answer = valueOf(asking, name);
    if (!isDice) {
      const dice = body.dice ? {} : { dice: rolled, seed: String(Math.random()) };
      return again({ ...dice, options: { ...body.options, [question.option]: answer } });
    }
    const faces = answer.split(/[\s,;]+/).filter(Boolean);
    return again({ dice: [...rolled, ...(faces.length === 1 && question.count > 1 ? [`=${faces[0]}`] : faces)] });
  };
  const label = question.text + (question.count > 1 ? " (each die, or the total)" : "");
  const asking = form(submit, h("div", { class: "fields" }, field(label, control, null, "wide")), h("button", { class: "primary" }, "Go on"));
  put(place, h("div", { class: "card question" }, rolled.length > 0 && h("small", null, `Rolled so far: ${rolled.join(", ")}`), asking));
  control.focus();
}
