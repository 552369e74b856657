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

function showError(id, error) {
  byId(id).textContent = error?.message;
  byId(id).hidden = !error?.message;
}

const report = (error) => showError("problem", error);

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

// What is on the page: the message, its marks as the server has them, and the cards and rows in their order.
let shown = { message: "", marks: { relevant: null, forbidden: [] }, cards: [], rows: [] };
// From a mark until the request changes, cards and rows keep their places, so that none moves under the pointer.
let keepPlaces = false;
let lastMark; // the button that was clicked last
let unsaved = []; // marks that are on their way to the server, the oldest first
let saving = Promise.resolve();

function verdictOf(id) {
  const pending = unsaved.findLast((mark) => mark.id === id && mark.message === shown.message);
  if (pending) return pending.verdict;
  return shown.marks.relevant?.includes(id) ? "right" : shown.marks.forbidden.includes(id) ? "wrong" : null;
}

function showPressed() {
  for (const button of document.querySelectorAll(".marks button")) {
    button.setAttribute("aria-pressed", verdictOf(button.dataset.id) === button.className);
  }
}

// A double click counts as one click.
const once = (action) => (event) => event.detail > 1 || action();

const canMark = () => Boolean(shown.marks.can_teach && shown.message.trim());

function markButtons(id) {
  const buttons = ["right", "wrong"].map((verdict) => {
    const button = element("button", verdict, verdict);
    button.title = `${id} is ${verdict} for this message`;
    button.dataset.id = id;
    button.onclick = once(() => {
      lastMark = button;
      mark(id, verdictOf(id) === verdict ? null : verdict);
    });
    return button;
  });
  return element("span", "marks", ...(canMark() ? buttons : []));
}

// Changes reach the server one at a time, in the order of the clicks. Resolves to whether this one was saved.
function save(path, body) {
  saving = saving.then(async () => {
    const error = await call(path, body).then(() => null, (error) => error);
    showError("failure", error && { message: `Not saved: ${error.message || "this server needs its token."}` });
    await route();
    return !error;
  });
  return saving;
}

async function mark(id, verdict) {
  const change = { message: shown.message, id, verdict };
  keepPlaces = true;
  unsaved.push(change);
  showPressed();
  const isSaved = await save("playground/mark", change);
  unsaved = unsaved.filter((other) => other !== change);
  showPressed();
  return isSaved;
}

// It states the marks, and then each way in which the decision beside it differs from them.
function showLesson({ selected, dropped }, { relevant, forbidden, file }) {
  const sentences = [];
  if (relevant) sentences.push(relevant.length ? `Marked right: ${relevant.join(", ")}.` : "Marked as needing no skill.");
  if (forbidden.length) sentences.push(`Marked wrong: ${forbidden.join(", ")}.`);
  byId("lesson").hidden = !sentences.length;
  for (const id of relevant ?? []) {
    const reason = dropped.find((skill) => skill.id === id)?.reason;
    if (!selected.some((skill) => skill.id === id)) sentences.push(`But ${id} is not selected${reason ? ` (${reason})` : ""}.`);
  }
  for (const { id, reasons } of selected) {
    if (forbidden.includes(id) || (relevant && !relevant.includes(id))) sentences.push(`But ${id} stays (${reasons.join(", ")}).`);
  }
  sentences.push(file ? `Saved in ${file}.` : "That lasts until the server stops.");
  byId("taught").textContent = byId("lesson").hidden ? "" : sentences.join(" ");
}

// A card without a level is that of a skill which a mark has just deselected.
function card({ id, level, confidence, reasons, tokens, description }) {
  const title = level
    ? [skillButton(id), element("span", "level", level), element("b", "", percent(confidence))]
    : [element("s", "former-name", id), element("span", "level", "not selected"), element("b", "", "–")];
  const details = level
    ? [...reasons.map((reason) => element("span", "reason", reason)), element("span", "tokens quiet", `${number(tokens)} tokens`)]
    : [];
  return element(
    "li",
    `panel ${level ?? "former"}`,
    element("div", "title", ...title, markButtons(id)),
    element("p", "description quiet", description),
    element("div", "reasons", ...details),
  );
}

// A row without a confidence is that of a skill outside the first ten.
function row({ id, confidence }, level = "") {
  const track = element("span", "track", bar("", confidence ?? 0));
  const share = element("span", "quiet", confidence === undefined ? "–" : percent(confidence));
  return element("li", level, skillButton(id), track, share, markButtons(id));
}

// The `old` items in their order, updated from `now`, and then the new ones.
function inPlaces(old, now) {
  const places = new Map(old.map(({ id, description }) => [id, { id, description }]));
  for (const item of now) places.set(item.id, item);
  return [...places.values()];
}

// Redrawing replaces the buttons. The focus, and the place on the screen of the last mark, pass to the new ones.
function redrawInPlace(draw) {
  const successorOf = (button) => {
    const list = button?.closest("#selected, #ranking");
    const isSame = (other) => other.title === button.title && other.textContent === button.textContent;
    return () => list && [...list.querySelectorAll("button")].find(isSame);
  };
  const [focused, marked] = [document.activeElement, keepPlaces ? lastMark : null].map(successorOf);
  const top = lastMark?.getBoundingClientRect().top;
  const heights = keepPlaces ? Array.from(byId("selected").children, (item) => item.getBoundingClientRect().height) : [];
  draw();
  [...byId("selected").children].forEach((item, place) => (item.style.minHeight = `${heights[place] ?? 0}px`));
  focused()?.focus({ preventScroll: true });
  lastMark = marked();
  if (lastMark) scrollBy(0, lastMark.getBoundingClientRect().top - top);
}

function show(decision, descriptions, marks, { message, budget }) {
  const { selected, dropped, ranking, context, tokens, warnings } = decision;
  keepPlaces &&= message === shown.message;
  const marked = [...(marks.relevant ?? []), ...marks.forbidden];
  const unranked = marked.filter((id) => !ranking.some((skill) => skill.id === id)).map((id) => ({ id }));
  shown = {
    message,
    marks,
    cards: inPlaces(keepPlaces ? shown.cards : [], selected.map((skill, place) => ({ ...skill, description: descriptions[place] }))),
    rows: inPlaces(keepPlaces ? shown.rows : [], [...ranking, ...unranked]),
  };

  const levels = new Map(selected.map(({ id, level }) => [id, level]));
  byId("usage").textContent = `${number(tokens)} of ${number(budget)} tokens`;
  byId("meter").replaceChildren(...selected.map((skill) => bar(skill.level, skill.tokens / budget)));
  byId("selected").replaceChildren(...shown.cards.map(card));
  byId("dropped").replaceChildren(
    ...warnings.map((warning) => element("li", "", warning)),
    ...dropped.map(({ id, reason }) => element("li", "", element("s", "", id), ` ${reason}`)),
  );
  byId("ranking").replaceChildren(...shown.rows.map((skill) => row(skill, levels.get(skill.id))));
  byId("other").hidden = !canMark();
  if (byId("context").textContent !== context) byId("context").textContent = context; // keeps a selection
  byId("handed").hidden = !context;
  byId("silence").hidden = selected.length > 0;
  byId("silence").textContent = message.trim()
    ? "No skill is selected, so nothing is added to the prompt."
    : "The skills that your message gets appear here.";
  showPressed();
  showLesson(decision, marks);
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

// A click is lost if its button is replaced between the press and the release, so redrawing waits for this.
let released = Promise.resolve();
document.onpointerdown = (event) => {
  if (event.button || !event.target.closest("#decision button")) return;
  released = new Promise((resolve) => {
    document.onpointerup = document.onpointercancel = window.onblur = () => setTimeout(resolve);
  });
};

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
    const [skills, hints, marks, diagnostics] = await Promise.all([
      Promise.allSettled(decision.selected.map(({ id }) => fetchSkill(id))),
      hintsFor(message, decision),
      call("playground/marks", { message }),
      call("diagnostics"),
    ]);
    await released;
    if (turn !== latest) return;
    const descriptions = skills.map(({ value }) => value?.description ?? "");
    redrawInPlace(() => {
      show(decision, descriptions, marks, { message, budget: request.budget ?? health.budget });
      showFiles(diagnostics);
      byId("hints").replaceChildren(...hints.map((hint) => element("li", "", hint)));
    });
    byId("time").textContent = message ? `${Math.round(elapsed)} ms` : "";
    byId("decision").classList.remove("stale");
    byId("unlock").hidden = true;
    report(reloadError);
  } catch (error) {
    if (turn !== latest) return;
    byId("decision").classList.add("stale");
    report(error);
  }
}

let reloadError = null;

// The server looks at its files only once a second, and the author may be back from the editor sooner.
async function reloadAndRoute() {
  const error = await call("playground/reload", {}).then(() => null, (error) => error);
  reloadError = error?.status === 422 ? { message: `Not reloaded: ${error.message}` } : null;
  await route();
}

let pause;
function afterPause(action) {
  clearTimeout(pause);
  pause = setTimeout(action, TYPING_PAUSE_MS);
}

byId("request").oninput = () => {
  sessionStorage.setItem("message", byId("message").value);
  keepPlaces = false;
  showError("failure", null);
  afterPause(reloadError ? reloadAndRoute : route);
};
window.onpageshow = () => {
  byId("message").value ||= sessionStorage.getItem("message") ?? "";
  afterPause(reloadAndRoute);
};
window.onfocus = () => setTimeout(reloadAndRoute, TYPING_PAUSE_MS); // some editors save as they lose the focus

byId("forget").onclick = once(() => {
  keepPlaces = false;
  byId("message").focus({ preventScroll: true }); // this button is about to be hidden
  save("forget", { message: shown.message });
});

byId("other-id").onfocus = async () => {
  const skills = await call("skills").catch(() => []);
  byId("skill-ids").replaceChildren(...skills.map(({ id }) => new Option(id)));
};
byId("other").oninput = () => showError("failure", null);
byId("other").onsubmit = async (event) => {
  event.preventDefault();
  lastMark = null;
  const typed = byId("other-id").value;
  if ((await mark(typed.trim().replace(/^@/, ""), "right")) && byId("other-id").value === typed) byId("other").reset();
};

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
