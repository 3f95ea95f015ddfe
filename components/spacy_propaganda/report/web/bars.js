// A bar with its interval: in a row of the page, and in a chart to download.

const INTERVAL_NOTE = "Lines are 95% intervals, which allow for spans clustering in texts but not for the pipeline's errors.";

// A single ticked technique lends the charts its colour.
const selectionColor = () => (filters.ticked.size === 1 ? techniques[[...filters.ticked][0]].color : "#a9bbf2");

function bar({ value, low, high, isThin }, end, color) {
  const along = (amount) => `${(100 * Math.min(amount, end)) / end}%`;
  const fill = colored(element("span", isThin ? "fill thin" : "fill"), color), track = element("span", "estimate", fill);
  fill.style.width = along(value ?? 0);
  if (low !== null) {
    const whisker = element("span", high > end ? "whisker open" : "whisker");
    Object.assign(whisker.style, { left: along(low), right: `calc(100% - ${along(high)})` });
    track.append(whisker);
  }
  return track;
}

const amount = (estimate) =>
  element("span", "amount", element("b", "", valueText(estimate)), " ", intervalText(estimate));

// `items` are estimates, each with a name and a colour.
function drawBars(items, { steps, end }, width) {
  const nameWidth = Math.min(200, items.reduce((most, { name }) => Math.max(most, textWidth(name, 12)), 0));
  const countsWidth = items.reduce((most, item) => Math.max(most, textWidth(countsText(item), 10)), 110);
  const left = nameWidth + 10, right = width - countsWidth - 12;
  const x = (value) => left + ((right - left) * Math.min(value, end)) / end;
  const nodes = [];
  let y = 0;
  for (const item of items) {
    const lines = wrapped(item.name, 12, nameWidth + 1), height = Math.max(30, 14 * lines.length + 6), middle = y + height / 2;
    lines.forEach((line, i) =>
      nodes.push(svg("text", { x: nameWidth, y: middle + 4 + 14 * i - 7 * (lines.length - 1), "text-anchor": "end" }, line.trimEnd())));
    nodes.push(svg("rect", { x: left, y: middle - 8, width: x(item.value ?? 0) - left, height: 16, rx: 2, fill: item.color, opacity: item.isThin ? 0.35 : 1 }));
    if (item.low !== null) {
      const cap = item.high > end ? "m-4 -3l4 3l-4 3" : "m0 -4v8";
      nodes.push(svg("path", { d: `M${x(item.low)} ${middle - 4}v8m0 -4H${x(item.high)}${cap}`, fill: "none", stroke: "currentColor" }));
    }
    nodes.push(
      svg("text", { x: right + 12, y: middle - 2 }, svg("tspan", { "font-weight": 600 }, valueText(item)), ` ${intervalText(item) && `(${intervalText(item)})`}`),
      svg("text", { x: right + 12, y: middle + 10, "font-size": 10, opacity: 0.7 }, countsText(item)));
    y += height;
  }
  const grid = steps.flatMap((step) => [
    svg("path", { d: `M${x(step)} 0V${y + 4}`, stroke: "currentColor", opacity: 0.1 }),
    svg("text", { x: x(step), y: y + 17, "text-anchor": "middle", "font-size": 11, opacity: 0.7 }, stepText(step)),
  ]);
  return { nodes: [...grid, ...nodes], height: y + 18 };
}
