const legend = new Map(Object.entries(JSON.parse(byId("data").textContent)));

function drawLegend(labels) {
  const rows = [...legend].map(([name, { color, definition }]) => {
    const spans = labels.filter((label) => label.technique === name).length;
    const node = element("div", "technique", element("span", "swatch"), element("bdi", "name", name),
      element("b", "amount", spans || ""), element("span", "hint", definition));
    return { spans, node: colored(node, color) };
  });
  byId("techniques").replaceChildren(...rows.sort((a, b) => b.spans - a.spans).map((row) => row.node));
}

async function detect(text) {
  const response = await fetch("detect", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ texts: [text] }),
  }).catch(() => {
    throw new Error("The server does not answer. Is propaganda serve still running?");
  });
  if (response.status === 413) throw new Error("The text is too long. Give it to propaganda detect as a file.");
  if (!response.ok) throw new Error(`The server could not read this text (status ${response.status}).`);
  return (await response.json())[0].labels;
}

byId("form").onsubmit = async (event) => {
  event.preventDefault();
  if (byId("send").disabled) return;
  const text = (byId("text").value ||= byId("text").placeholder).toWellFormed();
  byId("send").disabled = true;
  let labels = [], problem = "";
  try {
    labels = await detect(text);
  } catch (error) {
    problem = error.message;
  }
  byId("send").disabled = false;
  Object.assign(byId("error"), { textContent: problem, hidden: !problem });
  byId("result").hidden = Boolean(problem);
  drawLegend(labels);
  if (problem) return;
  const found = new Set(labels.map((label) => label.technique)).size;
  byId("summary").textContent = found
    ? `${counted(found, "technique")} in ${counted(labels.length, "span")}` : "No technique found";
  byId("view").replaceChildren(spanView(text, labels.map((label) => ({ ...label, ...legend.get(label.technique) }))));
};

byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("form").requestSubmit();
};

drawLegend([]);
