const RETRY_MILLISECONDS = 500;
const SMALLEST_SCALE = 0.25;
const LARGEST_SCALE = 4;
const OFFLINE = {
  board: { edgework: [], module: "", panels: [], question: "", answer: [], group: null },
  heard: "",
  understood: true,
};

const options = new URLSearchParams(location.search);
const hidesAnswer = options.get("answer") === "hide";

function applyScale() {
  const asked = Number(options.get("scale"));
  const scale = asked > 0 ? Math.min(Math.max(asked, SMALLEST_SCALE), LARGEST_SCALE) : 1;
  document.documentElement.style.setProperty("--scale", scale);
}

// Strings among the children become text nodes, never markup.
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classNames(classes);
  made.append(...children);
  return made;
}

function classNames(classes) {
  return Object.keys(classes).filter((name) => classes[name]).join(" ");
}

function fill(id, children, classes = {}) {
  const target = document.getElementById(id);
  target.className = classNames(classes);
  target.replaceChildren(...children);
}

function write(id, text, classes = {}) {
  const target = document.getElementById(id);
  target.className = classNames(classes);
  target.textContent = text;
}

function tileElement({ text, doubtful }) {
  return element("span", { tile: true, empty: !text, star: text === "*", doubtful }, text);
}

function panelElement({ name, rows }) {
  const panel = element(
    "section",
    { panel: true, single: rows.flat().length === 1, strip: rows.length === 1 },
    element("h2", {}, name),
    ...rows.map((row) => element("div", { row: true }, ...row.map(tileElement))),
  );
  panel.dataset.name = name;
  return panel;
}

function drawAnswer({ answer, group }) {
  const groups = answer.map((text, index) =>
    element("span", { group: true, lit: index === group }, text),
  );
  fill("answer", groups, { word: /^\p{L}+$/u.test(answer.join("")) });
}

function draw({ board, heard, understood }, status) {
  const withheld = hidesAnswer && board.answer.length > 0;
  write("status", status, { [status.toLowerCase()]: true });
  write("module", board.module);
  fill("edgework", board.edgework.map(panelElement));
  fill("panels", board.panels.map(panelElement));
  write("question", board.question);
  if (withheld) {
    write("answer", "Answer hidden", { withheld });
  } else {
    drawAnswer(board);
  }
  // Players say the answer aloud as they enter it.
  write("heard", withheld ? "" : heard, { ignored: !understood });
}

function connect() {
  const events = new EventSource("events");
  events.onmessage = ({ data }) => {
    const state = JSON.parse(data);
    draw(state, state.board.listening ? "Listening" : "Stopped");
  };
  // The browser's own retry is slow, and gives up for good on an error response.
  events.onerror = () => {
    events.close();
    draw(OFFLINE, "Offline");
    setTimeout(connect, RETRY_MILLISECONDS);
  };
}

applyScale();
connect();
