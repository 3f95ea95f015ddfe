// Draws lines over a true time axis, for the page and for a download.

const PLOT_HEIGHT = 240;
const AXIS_WIDTH = 40;
const DAY = 86_400_000;
const GAP = 2.5; // a line breaks at a step this many times longer than the usual one

// As many round dates between two times as fit the width.
function timeSteps(from, to, width, period) {
  const first = new Date(from), year = first.getUTCFullYear(), days = (to - from) / DAY;
  const series = (timeOf, length) => {
    const steps = [];
    for (let i = 0; timeOf(i) <= to; i += 1) {
      if (timeOf(i) >= from) steps.push({ time: timeOf(i), label: new Date(timeOf(i)).toISOString().slice(0, length) });
    }
    return steps;
  };
  const dayStep = ["day", "week"].includes(period) && [1, 2, 7, 14].find((step) => days / step < width / 80);
  if (dayStep) return series((i) => from + i * dayStep * DAY, 10);
  const monthStep = period !== "year" && [1, 2, 3, 6].find((step) => days / 30 / step < width / 60 && (period !== "quarter" || step >= 3));
  if (monthStep) return series((i) => Date.UTC(year, i * monthStep), 7);
  const yearStep = [1, 2, 5, 10, 20, 50, 100, 200].find((step) => days / 365 / step < width / 44) ?? 500;
  return series((i) => Date.UTC(year - (year % yearStep) + i * yearStep, 0), 4);
}

function drawLegend(lines, width) {
  if (!lines[0].name) return { nodes: [], height: 0 };
  const title = `${lines[0].splitBy}:`, nodes = [svg("text", { y: 12, opacity: 0.7 }, title)];
  let x = textWidth(title, 12) + 10, y = 0;
  for (const { name, color } of lines) {
    const parts = wrapped(name, 12, width - 20), needed = 30 + textWidth(name, 12);
    if (x && x + needed > width) [x, y] = [0, y + 18];
    nodes.push(svg("circle", { cx: x + 5, cy: y + 8, r: 5, fill: color }),
      ...parts.map((part, i) => svg("text", { x: x + 15, y: y + 12 + 18 * i }, part)));
    [x, y] = [x + needed, y + 18 * (parts.length - 1)];
  }
  return { nodes, height: y + 22 };
}

// Each name above or below its own line, or null if one of them finds no room.
function drawNames(lines, { x, y, isGap }, { width, bottom }) {
  const along = (from, to) => [0.2, 0.4, 0.6, 0.8, 1].map((part) => {
    const across = x(from.period) + part * (x(to.period) - x(from.period)), down = y(from.value + part * (to.value - from.value));
    return { left: across - 3, right: across + 3, top: down - 3, bottom: down + 3 };
  });
  const taken = lines.flatMap(({ points }) =>
    points.flatMap((to, i) => along(i && !isGap(points[i - 1].period, to.period) ? points[i - 1] : to, to)));
  const nodes = [];
  const isFree = (box) => box.top >= 0 && box.bottom <= bottom
    && !taken.some((old) => box.left < old.right && old.left < box.right && box.top < old.bottom && old.top < box.bottom);
  for (const { name, color, points } of lines) {
    const half = textWidth(name, 11) / 2 + 2, heights = points.map((point) => y(point.value));
    const middle = (x(points[0].period) + x(points.at(-1).period)) / 2;
    const lefts = [1, 1.4, 0.6].map((shift) => Math.min(width - 2 * half, Math.max(AXIS_WIDTH, middle - shift * half)));
    const box = [6, 13, 20, 27, 34, 41].flatMap((gap) => [Math.min(...heights) - gap - 13, Math.max(...heights) + gap])
      .flatMap((top) => lefts.map((left) => ({ left, right: left + 2 * half, top, bottom: top + 13 }))).find(isFree);
    if (!box || box.left < 0) return null;
    taken.push(box);
    nodes.push(svg("text", { x: box.left + half, y: box.top + 10, fill: color, "font-size": 11, "font-weight": 600, "text-anchor": "middle" }, name));
  }
  return nodes;
}

function drawLine({ color, points }, { x, y, end, isGap, spacing }) {
  const radius = Math.max(1.2, Math.min(3.2, spacing / 2.5));
  const intervals = (isThin) => points.filter((point) => point.low !== null && point.isThin === isThin)
    .map(({ period, low, high }) => `M${x(period)} ${y(low)}V${y(high)}`).join("");
  const joined = points.filter((point) => !point.isThin);
  const path = (joined.length > points.length / 2 ? joined : points).map(({ period, value }, i, all) =>
    `${i && !isGap(all[i - 1].period, period) ? "L" : "M"}${x(period)} ${y(value)}`).join("");
  const marks = points.map(({ period, value, isThin }) => {
    const paint = { fill: isThin ? "none" : color, stroke: color, class: "point" };
    return value > end ? svg("path", { d: `M${x(period)} ${y(end) - 4}l3.5 6h-7z`, ...paint })
      : svg("circle", { cx: x(period), cy: y(value), r: radius - 0.5, ...paint });
  });
  return svg("g", {},
    svg("path", { d: intervals(true), stroke: color, opacity: 0.12 }),
    svg("path", { d: intervals(false), stroke: color, "stroke-width": radius, opacity: 0.25 }),
    svg("path", { d: path, fill: "none", stroke: color, "stroke-width": 1.75, "stroke-linejoin": "round", class: "line" }), marks);
}

// The axis spans all periods of the results, so that it stands still while the filters change.
// Nobody can match many colours with a legend, so many lines are named where they run.
function drawLines(grouping, lines, width, isNamedInPlace = lines.length > LINES_AT_ONCE) {
  const { starts, period } = grouping;
  const times = starts.filter(Boolean).map(Date.parse), [from, to] = [times[0], times.at(-1)];
  const gaps = times.slice(1).map((time, i) => time - times[i]).sort((a, b) => a - b);
  const usualGap = gaps[Math.floor((gaps.length - 1) / 2)] ?? DAY;
  const legend = isNamedInPlace ? { nodes: [], height: 14 } : drawLegend(lines, width);
  const top = legend.height + 10, bottom = top + PLOT_HEIGHT;
  const left = AXIS_WIDTH + 14, right = width - 32;
  const xOfTime = (time) => Number((left + (right - left) * (to > from ? (time - from) / (to - from) : 0.5)).toFixed(1));

  const { steps, end } = axisFor(lines.flatMap((line) => line.points));
  const scale = {
    x: (i) => xOfTime(times[i]),
    y: (value) => Number((bottom - (PLOT_HEIGHT * Math.min(value, end)) / end).toFixed(1)),
    end,
    isGap: (i, j) => times[j] - times[i] > GAP * usualGap,
    spacing: ((right - left) * usualGap) / (to - from || usualGap),
  };
  const names = isNamedInPlace ? drawNames(lines, scale, { width, bottom }) : legend.nodes;
  if (!names) return drawLines(grouping, lines, width, false);
  const label = { "font-size": 11, opacity: 0.7 };
  const axes = [
    ...steps.flatMap((step) => [
      svg("path", { d: `M${AXIS_WIDTH} ${scale.y(step)}H${width}`, stroke: "currentColor", opacity: step ? 0.1 : 0.4 }),
      svg("text", { x: AXIS_WIDTH - 6, y: scale.y(step) + 4, "text-anchor": "end", ...label }, stepText(step)),
    ]),
    ...timeSteps(from, to, right - left, period).flatMap(({ time, label: text }) => [
      svg("path", { d: `M${xOfTime(time)} ${bottom}v5`, stroke: "currentColor", opacity: 0.4 }),
      svg("text", { x: xOfTime(time), y: bottom + 18, "text-anchor": "middle", ...label }, text),
    ]),
  ];
  return { nodes: [...axes, ...lines.map((line) => drawLine(line, scale)), ...names], height: bottom + 22, top, scale };
}

// In the page, the drawing fills its box, and the period nearest the pointer shows its figures.
function showLines(box, grouping, lines, { chosen, label, choose }) {
  const pointsAt = Map.groupBy(lines.flatMap(({ name, points }) => points.map((point) => ({ name, ...point }))), (point) => point.period);
  let drawnWidth;
  box.draw = () => {
    if (box.clientWidth === drawnWidth) return;
    const width = (drawnWidth = box.clientWidth), { nodes, height, top, scale } = drawLines(grouping, lines, width);
    const band = (className) => svg("rect", { class: className, x: -99, y: top, width: 8, height: PLOT_HEIGHT });
    const [chosenBand, pointedBand, readout] = [band("chosen"), band("pointed"), element("div", "readout hint")];
    if (grouping.starts[chosen]) chosenBand.setAttribute("x", scale.x(chosen) - 4);
    const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, chosenBand, pointedBand, nodes);
    const nearest = ({ clientX }) => {
      const distance = (period) => Math.abs(scale.x(period) - clientX + drawing.getBoundingClientRect().left);
      return [...pointsAt.keys()].reduce((best, period) => (distance(period) < distance(best) ? period : best));
    };
    drawing.onpointermove = (event) => {
      const period = nearest(event);
      pointedBand.setAttribute("x", scale.x(period) - 4);
      readout.replaceChildren(element("b", "", grouping.labels[period]), ...pointsAt.get(period).map((point) =>
        element("div", "", element("bdi", "", point.name), point.name && ": ", estimateText(point))));
    };
    drawing.onclick = (event) => choose(nearest(event));
    box.replaceChildren(drawing, readout);
  };
}

// Call it once the boxes are in the page, and again when the page changes its width.
const fitPlots = () => document.querySelectorAll(".plot").forEach((box) => box.draw?.());
