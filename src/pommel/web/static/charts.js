// Bar and line charts as SVG. They only place the server's numbers.

import { button, download, h, svg } from "./dom.js";

const COLOURS = ["#c2562f", "#2f7fc2", "#3d9960", "#9a62c9", "#b8901a", "#d1538c", "#2aa3a3", "#868686"];
const HEIGHT = 250;
const EDGE = { left: 46, right: 14, top: 16, bottom: 40 };

function ticks(low, high, wanted, whole) {
  const rough = (high - low || 1) / wanted;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max([1, 2, 5, 10].find((size) => size * unit >= rough) * unit, whole ? 1 : 0);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, at) => (first + at) * step);
}

function frame({ title, width, xLabel, yText }, [low, high], top, draw) {
  const x = (value) => EDGE.left + ((value - low) / (high - low || 1)) * (width - EDGE.left - EDGE.right);
  const y = (value) => HEIGHT - EDGE.bottom - (value / (top || 1)) * (HEIGHT - EDGE.top - EDGE.bottom);
  const label = (text, props) => svg("text", { fill: "currentColor", "font-size": 12, "text-anchor": "middle", ...props }, String(text));
  const mark = (value, text, row = 0) => [
    svg("line", { class: "mark", x1: x(value), x2: x(value), y1: EDGE.top, y2: y(0), stroke: "currentColor", "stroke-dasharray": "4 3" }),
    label(text, { x: x(value) + (x(value) > width / 2 ? -5 : 5), y: EDGE.top + 8 + row * 14, "text-anchor": x(value) > width / 2 ? "end" : "start" }),
  ];
  const picture = svg("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": title, "font-family": "system-ui, sans-serif" },
    ticks(0, top || 1, 5).map((value) => [
      svg("line", { x1: EDGE.left, x2: width - EDGE.right, y1: y(value), y2: y(value), stroke: "currentColor", opacity: 0.15 }),
      label(yText(value), { x: EDGE.left - 6, y: y(value) + 4, "text-anchor": "end" }),
    ]),
    ticks(low, high, width / 60, true).map((value) => label(value, { x: x(value), y: y(0) + 16 })),
    label(xLabel, { x: (width + EDGE.left) / 2, y: HEIGHT - 4 }),
    draw(x, y, mark));
  return picture;
}

function figure(title, picture, names = []) {
  const swatch = (at) => svg("svg", { width: 12, height: 12, "aria-hidden": "true" }, svg("circle", { cx: 6, cy: 6, r: 5, fill: COLOURS[at] }));
  const save = () => {
    const copy = picture.cloneNode(true);
    copy.setAttribute("viewBox", `0 0 ${picture.viewBox.baseVal.width} ${HEIGHT + 24 + names.length * 16}`);
    copy.append(...[title, ...names].map((text, at) => svg("text", { x: EDGE.left, y: HEIGHT + 16 + at * 16, "font-size": 12, fill: COLOURS[at - 1] }, text)));
    download(`${title}.svg`, new XMLSerializer().serializeToString(copy), "image/svg+xml");
  };
  return h("figure", null,
    h("figcaption", null, title, button("SVG", save, { class: "quiet", "aria-label": `Download ${title} as SVG` })),
    picture,
    names.length > 0 && h("ul", { class: "legend" }, names.map((name, at) => h("li", null, swatch(at), name))));
}

export function barChart(about, points, [marked, markText]) {
  const top = points.reduce((most, [, chance]) => Math.max(most, chance), 0);
  const seen = points.filter(([, chance]) => chance > top / 1000);
  const gap = seen.slice(1).reduce((least, [value], at) => Math.min(least, value - seen[at][0]), 1);
  const span = [seen[0][0] - gap * 0.6, seen.at(-1)[0] + gap * 0.6];
  return figure(about.title, frame(about, span, top * 1.1, (x, y, mark) => {
    const width = Math.max((x(gap) - x(0)) * 0.82, 1);
    const bar = ([value, chance]) => svg("rect", { x: x(value) - width / 2, y: y(chance), width, height: y(0) - y(chance), fill: COLOURS[0] }, svg("title", null, `${value}: ${about.yText(chance)}`));
    return [seen.map(bar), mark(marked, markText)];
  }));
}

/** Each of `series` is { name, values }, with null where it has no value. `marks` are [x, text]. */
export function lineChart(about, xs, series, marks = []) {
  const shown = series.slice(0, COLOURS.length);
  const top = about.top ?? Math.max(...shown.flatMap((each) => each.values)) * 1.1;
  const picture = frame(about, [xs[0], xs.at(-1)], top, (x, y, mark) => [
    shown.map(({ name, values }, at) => {
      const moves = values.map((value, i) => (value == null ? "" : `${values[i - 1] == null ? "M" : "L"}${x(xs[i])} ${y(value)}`));
      const dot = (value, i) => value != null && svg("circle", { cx: x(xs[i]), cy: y(value), r: 2.5, fill: COLOURS[at] }, svg("title", null, `${name}, ${xs[i]}: ${about.yText(value)}`));
      return [svg("path", { d: moves.join(""), fill: "none", stroke: COLOURS[at], "stroke-width": 2 }), values.length <= 60 && values.map(dot)];
    }),
    marks.slice(0, 4).map(([value, text], row) => mark(value, text, row)),
  ]);
  return figure(about.title, picture, shown.map((each) => each.name));
}
