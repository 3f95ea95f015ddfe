// Strings among the children become text nodes, so users' text is never read as markup.
function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function colored(node, color = "#ddd") {
  node.style.setProperty("--color", color);
  return node;
}

const byId = (id) => document.getElementById(id);
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const spanView = (text, spans, matches) => document.createElement("propaganda-text").showing(text, spans, matches);
