// Text from users and skills reaches the page only through text nodes, never as HTML.

const TYPING_PAUSE_MS = 120;
const MOST_HINTS = 5;
const CODE_OR_URL = /```[^]*?(?:```|$)|`[^`\n]*`|:\/\/\S*/g;
const MENTION = /(?<![\p{L}\d/\\@])[@＠]([\p{L}\d](?:[-_:]?[\p{L}\d]){0,100})(?![-_:./\\@]?[\p{L}\d])/gu;

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function bar(className, share) {
  const node = element("span", `bar ${className}`);
  node.style.width = `${share * 100}%`;
  return node;
}

async function call(path, body) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server does not answer. Is skill-router serve still running?");
  });
  if (response.status === 401) {
    // Someone who is typing a message keeps the focus, or the rest of it would land in the token.
    const typing = byId("message").value && document.activeElement === byId("message");
    const asked = !byId("unlock").hidden;
    byId("unlock").hidden = false;
    if (!asked && !typing) byId("token").focus();
    throw new Error(token ? "That is not the server's token." : "");
  }
  const reply = await response.json().catch(() => ({ detail: response.statusText }));
  if (!response.ok) throw Object.assign(new Error(reply.detail), { status: response.status });
  return reply;
}

function report(error) {
  byId("problem").textContent = error?.message;
  byId("problem").hidden = !error?.message;
}

const fetchSkill = (id) => call(`skills/${encodeURIComponent(id)}`);

async function openSkill(id) {
  const skill = await fetchSkill(id);
  for (const key of ["id", "description", "body"]) byId(`skill-${key}`).textContent = skill[key];
  byId("skill").showModal();
  byId("skill").scrollTop = byId("skill-body").scrollTop = 0;
}

function skillButton(id) {
  const button = element("button", "name", id);
  button.onclick = () => openSkill(id).catch(report);
  return button;
}

// The message that the rows answer, and what has been said of them here: each id with "right" or "wrong".
let shown = { message: "", marks: new Map() };
const marked = (marks, verdict) => [...marks.keys()].filter((id) => marks.get(id) === verdict);

function markButtons(id) {
  const buttons = ["right", "wrong"].map((verdict) => {
    const button = element("button", "", verdict);
    button.title = `${id} is ${verdict} for this message`;
    button.setAttribute("aria-pressed", shown.marks.get(id) === verdict);
    button.onclick = () => teach(id, verdict).catch(tell);
    return button;
  });
  return element("span", "marks", ...(shown.message.trim() ? buttons : []));
}

// A lesson's `relevant` is all that the message needs, so each repeats the earlier marks.
async function teach(id, verdict) {
  const lesson = shown;
  const marks = new Map(lesson.marks).set(id, verdict);
  const [right, wrong] = [marked(marks, "right"), marked(marks, "wrong")];
  const { file } = await call("teach", { message: lesson.message, relevant: right.length ? right : null, forbidden: wrong });
  lesson.marks = marks;
  const decision = await route();
  if (shown !== lesson) return;
  const kept = wrong.filter((id) => decision?.selected.some((skill) => skill.id === id));
  const effects = [right.length && `get ${right.join(" and ")} only`, wrong.length && `do not get ${wrong.join(" or ")}`];
  const sentences = [
    `This message and those like it now ${effects.filter(Boolean).join(", and ")}.`,
    ...kept.map((id) => `But ${id} stays, for a reason that no lesson overrules.`),
    file ? `Saved in ${file}.` : "That lasts until the server stops.",
  ];
  tell({ message: sentences.join(" ") });
}

async function forget() {
  await call("forget", { message: shown.message });
  shown.marks = new Map();
  await route();
  tell({ message: "This message has no lessons of yours now." });
}

// It takes the focus, as the button that had it may be gone.
function tell({ message }) {
  byId("taught").textContent = message;
  byId("forget").hidden = !shown.marks.size;
  byId("lesson").hidden = !message;
  byId("lesson").focus({ preventScroll: true });
}

function card({ id, level, confidence, reasons, tokens }, description) {
  return element(
    "li",
    `panel ${level}`,
    element(
      "div",
      "title",
      skillButton(id),
      element("span", "level", level),
      element("b", "", percent(confidence)),
      markButtons(id),
    ),
    element("p", "description quiet", description),
    element(
      "div",
      "reasons",
      ...reasons.map((reason) => element("span", "reason", reason)),
      element("span", "tokens quiet", `${number(tokens)} tokens`),
    ),
  );
}

function rank({ id, confidence }, level = "") {
  const track = element("span", "track", bar("", confidence));
  return element("li", level, skillButton(id), track, element("span", "quiet", percent(confidence)), markButtons(id));
}

let drawn;

function show({ selected, dropped, ranking, context, tokens, warnings }, descriptions, { message, budget }) {
  if (message !== shown.message) {
    shown = { message, marks: new Map() };
    byId("lesson").hidden = true;
  }
  // The click that brings the window forward also routes again, and would be lost if its button were replaced.
  const state = JSON.stringify([selected, dropped, warnings, ranking, context, descriptions, message, budget, [...shown.marks]]);
  if (state === drawn) return;
  drawn = state;

  const levels = new Map(selected.map(({ id, level }) => [id, level]));
  byId("usage").textContent = `${number(tokens)} of ${number(budget)} tokens`;
  byId("meter").replaceChildren(...selected.map((skill) => bar(skill.level, skill.tokens / budget)));
  byId("selected").replaceChildren(...selected.map((skill, place) => card(skill, descriptions[place])));
  byId("dropped").replaceChildren(
    ...warnings.map((warning) => element("li", "", warning)),
    ...dropped.map(({ id, reason }) => element("li", "", element("s", "", id), ` ${reason}`)),
  );
  byId("ranking").replaceChildren(...ranking.map((skill) => rank(skill, levels.get(skill.id))));
  byId("context").textContent = context;
  byId("handed").hidden = !context;
  byId("silence").hidden = selected.length > 0;
  byId("silence").textContent = message.trim()
    ? "No skill is selected, so nothing is added to the prompt."
    : "The skills that your message gets appear here.";
}

function showFiles(diagnostics) {
  const line = ({ kind, file, cause, fix }) =>
    element("li", "", element("b", "", kind), ` ${file}: ${cause}. Fix: ${fix}.`);
  const broken = diagnostics.filter(({ kind }) => kind === "skipped");
  const notes = diagnostics.filter(({ kind }) => kind !== "skipped");
  byId("broken").replaceChildren(...broken.map(line));
  byId("broken").hidden = !broken.length;
  byId("notes").replaceChildren(...notes.map(line));
  byId("loading").hidden = !notes.length;
  byId("loading").firstElementChild.textContent = `${counted(notes.length, "note")} on loading`;
}

// The server's answer for a name that it lacks offers the nearest ones.
async function hintsFor(message, { dropped }) {
  const names = new Set(Array.from(message.replace(CODE_OR_URL, " ").matchAll(MENTION), (match) => match[1]));
  for (const { id } of dropped) names.delete(id);
  const replies = await Promise.allSettled([...names].slice(-MOST_HINTS).map(fetchSkill));
  return replies.filter(({ reason }) => reason?.status === 404).map(({ reason }) => reason.message);
}

// A field follows the server's value until it is edited. Null leaves the limit to the server.
function limit(id, usual) {
  const field = byId(id);
  field.defaultValue = field.placeholder = usual;
  if (!field.validity.valid || !Number.isSafeInteger(Number(field.value))) {
    throw new Error(`${field.labels[0].textContent.trim()} must be a whole number, 0 or more.`);
  }
  return field.value === "" || Number(field.value) === usual ? null : Number(field.value);
}

let latest = 0; // replies can overtake one another

async function route() {
  const turn = ++latest;
  const message = byId("message").value;
  try {
    const health = await call("health");
    byId("library").textContent = counted(health.skills, "skill");
    const request = { message, budget: limit("budget", health.budget), max_skills: limit("max-skills", health.max_skills) };

    const start = performance.now();
    const decision = await call("route", request);
    const elapsed = performance.now() - start;
    const [skills, hints, diagnostics] = await Promise.all([
      Promise.allSettled(decision.selected.map(({ id }) => fetchSkill(id))),
      hintsFor(message, decision),
      call("diagnostics"),
    ]);
    if (turn !== latest) return;
    const descriptions = skills.map(({ value }) => value?.description ?? "");
    show(decision, descriptions, { message, budget: request.budget ?? health.budget });
    showFiles(diagnostics);
    byId("hints").replaceChildren(...hints.map((hint) => element("li", "", hint)));
    byId("time").textContent = message ? `${Math.round(elapsed)} ms` : "";
    byId("decision").classList.remove("stale");
    byId("unlock").hidden = true;
    report(null);
    return decision;
  } catch (error) {
    if (turn !== latest) return;
    byId("decision").classList.add("stale");
    report(error);
  }
}

let pause;
function routeSoon() {
  clearTimeout(pause);
  pause = setTimeout(route, TYPING_PAUSE_MS);
}

byId("forget").onclick = () => forget().catch(tell);
byId("request").oninput = routeSoon;
window.onpageshow = routeSoon; // by then, Back has put the message into its field
window.onfocus = routeSoon; // the author is back from editing a skill

byId("unlock").onsubmit = async (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", byId("token").value.trim());
  byId("token").select();
  await route();
  if (byId("unlock").hidden) byId("message").focus();
};

document.onkeydown = (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea") && !byId("skill").open) {
    event.preventDefault();
    byId("message").select();
    byId("message").focus();
  }
};
