const EXAMPLE = "These corrupt clowns will destroy our great nation!";
const legend = new Map(JSON.parse(byId("data").textContent).map((entry) => [entry.name, entry]));
let request = new AbortController();

function drawLegend(spans) {
  const rows = [...legend.values()].map(({ name, color, definition }) => {
    const uses = spans.filter((span) => span.technique === name).length;
    const node = element("div", "entry", element("bdi", "", name), element("b", "", uses || ""),
      element("span", "hint", definition));
    return { uses, node: colored(node, color) };
  });
  byId("techniques").replaceChildren(...rows.sort((a, b) => b.uses - a.uses).map((row) => row.node));
}

const setNote = (id, textContent) => Object.assign(byId(id), { textContent, hidden: !textContent });

// Replaces all that the page says about a text. Without a state, it says nothing.
function show({ summary = "", error = "", notice = "", text = "", spans = [], isWorking = false } = {}) {
  setNote("error", error);
  setNote("unread", notice);
  byId("result").hidden = !summary;
  byId("result").classList.toggle("working", isWorking);
  byId("summary").textContent = summary;
  const drawn = spans.map((span) => ({ ...span, ...legend.get(span.technique) }));
  byId("view").replaceChildren(...(text ? [spanView(text, drawn)] : []));
  drawLegend(spans);
}

function summarise({ labels, unread_language }) {
  if (unread_language) return "The pipeline cannot read this text";
  const techniques = new Set(labels.map((span) => span.technique)).size;
  return techniques ? `${counted(techniques, "technique")} in ${counted(labels.length, "span")}` : "No technique found";
}

async function detect(text, signal) {
  const response = await fetch("detect", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ texts: [text] }),
    signal,
  }).catch(() => {
    throw new Error("The server does not answer. Is propaganda serve still running?");
  });
  if (response.status === 413) throw new Error("The text is too long. Give it to propaganda detect as a file.");
  if (!response.ok) throw new Error(`The server could not read this text (status ${response.status}).`);
  const [result] = await response.json();
  return { summary: summarise(result), notice: result.notice, text, spans: result.labels };
}

// A result belongs to the text in the box, so it goes when that changes, even if it is on its way.
function forget() {
  request.abort();
  request = new AbortController();
  show();
}

byId("form").onsubmit = async (event) => {
  event.preventDefault();
  if (byId("result").classList.contains("working")) return;
  const text = byId("text").value.toWellFormed(), { signal } = request;
  if (!text.trim()) {
    show({ error: "The box is empty. Type or paste a text first." });
    byId("text").focus();
    return;
  }
  show({ summary: "Reading the text…", isWorking: true });
  const state = await detect(text, signal).catch((error) => ({ error: error.message }));
  if (!signal.aborted) show(state);
};

byId("example").onclick = () => {
  byId("text").value = EXAMPLE;
  forget();
  byId("form").requestSubmit();
};

// The example would overwrite what the user has typed.
byId("text").oninput = () => {
  byId("example").hidden = Boolean(byId("text").value.trim());
  forget();
};

byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("form").requestSubmit();
};

byId("text").oninput();
