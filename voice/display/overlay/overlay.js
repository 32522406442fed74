// OBS 30 runs this in Chromium 103: use nothing newer.

const RETRY_MILLISECONDS = 500;
const SMALLEST_SCALE = 0.25;
const LARGEST_SCALE = 4;
const MOST_CROSSES = 3;
const MOST_NAMED_DONE = 4;
const CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"];
const DIRECTIONS = { "↑": "up", "↓": "down", "←": "left", "→": "right" };
const DARK_COLOURS = ["red", "blue", "black", "purple"];
const COLOURS = [...DARK_COLOURS, "yellow", "white", "green", "orange", "magenta", "cyan"];
const OFFLINE = {
  board: { edgework: [], facts: [], panels: [], answer: [], done: [], unfinished: [] },
  understood: true,
};

const options = new URLSearchParams(location.search);

function applyOptions() {
  const asked = Number(options.get("scale"));
  const scale = asked > 0 ? Math.min(Math.max(asked, SMALLEST_SCALE), LARGEST_SCALE) : 1;
  document.documentElement.style.setProperty("--scale", scale);
  const corner = CORNERS.find((name) => name === options.get("corner")) ?? CORNERS[0];
  document.body.classList.add(...corner.split("-"));
  document.body.classList.toggle("compact", options.get("layout") === "compact");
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
  target.textContent = text ?? "";
}

function painted(target, colours) {
  if (colours.length) {
    target.classList.add("painted", DARK_COLOURS.includes(colours[0]) ? "dark" : "light");
    target.style.setProperty("--first", `var(--paint-${colours[0]})`);
    target.style.setProperty("--second", `var(--paint-${colours.at(-1)})`);
  }
  return target;
}

function tileElement({ text, doubtful, form, colours, caption, mark, walls }) {
  const face = element("span", { face: true }, element("span", { text: true }, text));
  const tile = element(
    "span",
    { tile: true, [form]: true, empty: !text, star: text === "*", doubtful },
    painted(face, colours),
  );
  tile.classList.toggle("long", text.length > 2);
  tile.classList.add(...walls.map((side) => `wall-${side}`));
  if (caption) {
    tile.append(element("span", { caption: true }, caption));
  }
  if (mark) {
    tile.classList.add("marked");
    tile.append(element("span", { mark: true, [DIRECTIONS[mark]]: mark in DIRECTIONS }, mark));
  }
  return tile;
}

function rowElement(tiles) {
  const row = element("div", { row: true }, ...tiles.map(tileElement));
  tiles.forEach((_, at) => {
    row.children[at].classList.toggle("before-doubt", Boolean(tiles[at + 1]?.doubtful));
  });
  return row;
}

function panelElement({ name, rows }) {
  const tiles = rows.flat();
  const single = tiles.length === 1;
  const { form } = tiles[0];
  const panel = element(
    "section",
    { panel: true, single, banner: single && form === "key", map: form === "room" },
    element("h2", {}, name),
    ...rows.map(rowElement),
  );
  panel.style.setProperty("--columns", rows[0].length);
  panel.dataset.name = name;
  return panel;
}

function groupElement(text, lit) {
  const words = text
    .split(/( )/)
    .map((word) => (COLOURS.includes(word) ? painted(element("b", {}, word), [word]) : word));
  return element("span", { group: true, lit }, element("span", {}, ...words));
}

function drawAnswer({ answer, group }) {
  const whole = answer.join("");
  const several = answer.length > 1;
  const groups = answer.map((text, index) => groupElement(text, several && index === group));
  const isEven = answer.every((text) => text.length === answer[0].length);
  const crowded = whole.length > (several ? 17 : 12) || answer.length > 4;
  fill("answer", groups, {
    word: isEven && /^[A-Z]{1,6}$/.test(whole),
    // Among many small numbers, more of them would only confuse.
    numbered: several && !(crowded && /\d/.test(whole) && !whole.includes(" ")),
    glyphs: answer.every((text) => /^\P{ASCII}$/u.test(text)),
    following: several && group in answer,
    crowded,
    packed: whole.length > 30,
  });
}

function chip(kind, text) {
  return element("span", { chip: true, [kind]: true }, text);
}

function drawProgress({ strikes, done, unfinished }) {
  const crosses = "✕".repeat(Math.min(strikes ?? 0, MOST_CROSSES));
  const named = done.slice(-MOST_NAMED_DONE);
  const chips = [
    ...(strikes ? [chip("strikes", `${crosses} ${strikes} strike${strikes > 1 ? "s" : ""}`)] : []),
    ...(done.length ? [chip("count", `✓ ${done.length} done`)] : []),
    ...named.map((title, at) => chip("done", at + 1 < named.length ? `${title},` : title)),
    ...unfinished.map((title) => chip("unfinished", `${title}: unfinished`)),
  ];
  fill("progress", chips, { scoreless: !strikes && !done.length });
}

// A transform leaves the layout as it is, so one measure is enough.
function fit() {
  const { offsetWidth, offsetHeight, style } = document.body;
  style.setProperty("--fit", Math.min(1, innerWidth / offsetWidth, innerHeight / offsetHeight));
}

function draw({ board, heard, understood, withheld }, status) {
  write("status", status, { [status.toLowerCase()]: true });
  write("module", board.module);
  write("stage", board.stage && `Stage ${board.stage}`);
  fill("panels", board.panels.map(panelElement));
  if (withheld) {
    write("answer", "Answer hidden", { withheld });
  } else {
    drawAnswer(board);
  }
  write("question", board.question);
  write("heard", understood ? heard : "other talk", { ignored: !understood });
  fill("edgework", [
    ...board.edgework.map(panelElement),
    ...board.facts.map((fact) => chip("fact", fact)),
  ]);
  drawProgress(board);
  const card = document.getElementById("card");
  card.classList.toggle("idle", !card.querySelector(":scope > :not(header, :empty)"));
  fit();
}

function connect() {
  const events = new WebSocket(`ws://${location.host}/events${location.search}`);
  events.onmessage = ({ data }) => {
    const state = JSON.parse(data);
    draw(state, state.board.listening ? "Listening" : "Stopped");
  };
  events.onclose = () => {
    draw(OFFLINE, "Offline");
    setTimeout(connect, RETRY_MILLISECONDS);
  };
}

applyOptions();
addEventListener("resize", fit);
fit();
connect();
