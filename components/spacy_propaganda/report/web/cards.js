// Parts that the report's cards share.

const heading = (title, ...controls) =>
  element("div", "heading", element("h2", "", element("bdi", "", title)), element("div", "controls", ...controls));

// `options` pairs each value with its text. A choice redraws the page.
function chooser(id, label, options, chosen, choose) {
  const node = element("select");
  for (const [value, text] of options) node.add(new Option(text, "", false, value === chosen));
  node.onchange = () => {
    choose(options[node.selectedIndex][0]);
    update();
  };
  return Object.assign(node, { id, ariaLabel: label });
}

function button(id, className, action, ...children) {
  return Object.assign(element("button", className, ...children), { id, type: "button", onclick: action });
}

function unreliableMark({ isUnreliable }) {
  const title = "The pipeline is often wrong about this technique. Read its spans before you quote a figure.";
  return isUnreliable ? Object.assign(element("span", "unreliable", "unreliable"), { title }) : "";
}

function table(className, header, body) {
  const headings = header.map((cell) => Object.assign(element("th", "", cell), { scope: "col" }));
  const rowNodes = body.map(([name, ...cells]) =>
    element("tr", "", Object.assign(element("th", "", name), { scope: "row" }), ...cells));
  const node = element("table", className, element("thead", "", element("tr", "", ...headings)), element("tbody"));
  for (const row of rowNodes) node.tBodies[0].append(row);
  return node;
}

function focusOn(node) {
  node.focus({ preventScroll: true });
  if (!isInView(node.getBoundingClientRect().top)) node.scrollIntoView();
}

const isInView = (y) => y >= Math.max(0, byId("filters").getBoundingClientRect().bottom) && y < innerHeight - 40;

// Redrawing replaces the element that has the focus, and changes the height of what is above it.
// Its successor, which has the same id, takes its focus and its place on the screen. An open text
// that is being read keeps its place too, as does the list.
function keepingPlace(redraw) {
  const focused = document.activeElement, scrolled = byId("matrix")?.scrollLeft;
  const onScreen = (node) => node.getBoundingClientRect().bottom > 0 && node.getBoundingClientRect().top < innerHeight;
  const candidates = [...[...list.opened].map((row) => byId(`text-${row.number}`)), focused.closest(".columns [id]")];
  if (byId("list").getBoundingClientRect().top < innerHeight / 2 && scrollY) candidates.push(byId("list"));
  const anchor = candidates.find((node) => node && onScreen(node)), top = anchor?.getBoundingClientRect().top;
  redraw();
  if (focused.id && !focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
  if (scrolled) byId("matrix").scrollLeft = scrolled;
  const successor = anchor && byId(anchor.id);
  if (successor) scrollBy(0, successor.getBoundingClientRect().top - top);
}
