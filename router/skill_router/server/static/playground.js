// Text from users and skills reaches the page only through text nodes, never as HTML.

const TYPING_PAUSE_MS = 120;

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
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
    byId("unlock").hidden = false;
    byId("token").select();
    byId("token").focus();
    throw new Error(token ? "That is not the server's token." : "");
  }
  const reply = await response.json().catch(() => ({ detail: response.statusText }));
  if (!response.ok) throw new Error(reply.detail);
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
}

function skillButton(id) {
  const button = element("button", "name", id);
  button.title = id;
  button.onclick = () => openSkill(id).catch(report);
  return button;
}

function card({ id, level, confidence, reasons, tokens }, description) {
  return element(
    "li",
    `panel ${level}`,
    element("div", "title", skillButton(id), element("span", "level", level), element("b", "", percent(confidence))),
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
  return element("li", level, skillButton(id), track, element("span", "quiet", percent(confidence)));
}

function show({ selected, dropped, ranking, context, tokens }, descriptions, budget) {
  const levels = new Map(selected.map(({ id, level }) => [id, level]));
  byId("usage").textContent = `${number(tokens)} of ${number(budget)} tokens`;
  byId("meter").replaceChildren(...selected.map((skill) => bar(skill.level, skill.tokens / budget)));
  byId("selected").replaceChildren(...selected.map((skill, place) => card(skill, descriptions[place])));
  byId("dropped").replaceChildren(
    ...dropped.map(({ id, reason }) => element("li", "", element("s", "", id), ` ${reason}`)),
  );
  byId("ranking").replaceChildren(...ranking.map((skill) => rank(skill, levels.get(skill.id))));
  byId("context").textContent = context;
  byId("handed").hidden = !context;
  byId("silence").hidden = selected.length > 0;
  byId("silence").textContent = byId("message").value.trim()
    ? "No skill is selected, so nothing is added to the prompt."
    : "The skills that your message gets appear here.";
}

let latest = 0; // replies can overtake one another

async function route() {
  const turn = ++latest;
  const limit = (id) => (byId(id).value === "" ? null : Number(byId(id).value));
  const request = { message: byId("message").value, budget: limit("budget"), max_skills: limit("max-skills") };
  try {
    const health = await call("health");
    byId("library").textContent = `${number(health.skills)} skill${health.skills === 1 ? "" : "s"}`;
    byId("budget").placeholder = health.budget;
    byId("max-skills").placeholder = health.max_skills;

    const start = performance.now();
    const decision = await call("route", request);
    const elapsed = performance.now() - start;
    const skills = await Promise.allSettled(decision.selected.map(({ id }) => fetchSkill(id)));
    if (turn !== latest) return;
    show(decision, skills.map(({ value }) => value?.description ?? ""), request.budget ?? health.budget);
    byId("time").textContent = request.message ? `${Math.round(elapsed)} ms` : "";
    byId("decision").classList.remove("stale");
    report(null);
  } catch (error) {
    if (turn !== latest) return;
    byId("decision").classList.add("stale");
    report(error);
  }
}

let pause;
byId("request").oninput = () => {
  clearTimeout(pause);
  pause = setTimeout(route, TYPING_PAUSE_MS);
};

byId("unlock").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", byId("token").value.trim());
  byId("unlock").hidden = true;
  byId("message").focus();
  route();
};

document.onkeydown = (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea") && !byId("skill").open) {
    event.preventDefault();
    byId("message").select();
    byId("message").focus();
  }
};

route();
