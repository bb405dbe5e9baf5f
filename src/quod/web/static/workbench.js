// Every page works without this. It adds pointing, the gate as you type, and live progress.

const spansIn = (text) => (text ? text.split(" ").map((span) => span.split("-").map(Number)) : []);

// Pieces and spans both count code points, and the server has done the cutting.
const pieces = [...document.querySelectorAll("[data-at]")];
if (pieces.length) {
  const boxes = document.querySelectorAll(".diagram .box");
  const passage = document.querySelector(".passage");
  // A long problem scrolls inside its card. scrollIntoView would move the page under the pointer too.
  const reveal = (piece) => {
    const below = piece ? piece.getBoundingClientRect().top - passage.getBoundingClientRect().top : 0;
    if (below < 0 || below > passage.clientHeight - 60) passage.scrollTop += below - 20;
  };
  const light = (target) => {
    const spans = spansIn(target?.closest?.("[data-spans]")?.dataset.spans);
    const covered = ([from, to]) => spans.some(([start, end]) => start <= from && to <= end);
    for (const piece of pieces) piece.classList.toggle("lit", covered(spansIn(piece.dataset.at)[0]));
    reveal(passage.querySelector(".lit"));
    for (const box of boxes) {
      const own = spansIn(box.dataset.spans);
      box.classList.toggle("lit", own.length > 0 && own.every(covered));
    }
  };
  document.addEventListener("pointerover", ({ target }) =>
    light(target.closest("[data-spans]") ?? document.activeElement),
  );
  document.addEventListener("focusin", ({ target }) => light(target));
  document.addEventListener("focusout", () => light(null));
}

document.querySelector("form[data-submit-keys]")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
});

// A second click would send the answer again.
for (const form of document.querySelectorAll("form[method=post]")) {
  let sent = 0;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sent < 1000 && sent) event.preventDefault();
    sent = event.timeStamp;
  });
}

const sketch = document.querySelector("#sketch");
if (sketch) {
  const gate = document.querySelector("#gate");
  let timer;
  const check = async () => {
    const text = sketch.value;
    let verdict = ["The gate gave no verdict. Is quod serve still running?"];
    try {
      const reply = await fetch(sketch.form.action, { method: "POST", body: new URLSearchParams({ sketch: text }) });
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      verdict = page.querySelector("#gate, [role=alert]").childNodes;
    } catch {
      // The message above takes the place of a verdict that would now be stale.
    }
    if (text !== sketch.value) return;
    gate.replaceChildren(...verdict);
    gate.ariaBusy = "false";
  };
  // What is typed outlives a reload, for as long as the page shows the text that it began from.
  const key = `sketch ${location.search} ${sketch.defaultValue}`;
  const changed = () => {
    sessionStorage.setItem(key, sketch.value);
    document.querySelector("#saved")?.remove();
    gate.replaceChildren("The gate is reading it…");
    gate.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(check, 200);
  };
  sketch.addEventListener("input", changed);
  addEventListener("pageshow", () => {
    for (const old of Object.keys(sessionStorage)) {
      const isSaved = document.querySelector("#saved") && sessionStorage.getItem(old) === sketch.defaultValue;
      if (old.startsWith("sketch ") && isSaved) sessionStorage.removeItem(old);
    }
    sketch.value = sessionStorage.getItem(key) ?? sketch.value;
    if (sketch.value !== sketch.defaultValue) changed();
  });
}

document.querySelector("input[data-limit]")?.addEventListener("change", ({ target }) => {
  const tooLarge = target.files[0]?.size > Number(target.dataset.limit);
  target.setCustomValidity(tooLarge ? "This file is too large to upload. Use quod eval." : "");
  target.reportValidity();
});

const progress = document.querySelector("progress[data-source]");
while (progress) {
  const state = await fetch(progress.dataset.source, { signal: AbortSignal.timeout(15000) })
    .then((reply) => (reply.ok ? reply.json() : { ended: true }))
    .catch(() => null);
  document.querySelector("#lost").hidden = state !== null;
  if (state?.ended) {
    location.reload();
    break;
  }
  if (state) {
    progress.value = state.done;
    document.querySelector("#done").textContent = state.done.toLocaleString("en");
  }
  await new Promise((resolve) => setTimeout(resolve, state ? 300 : 2000));
}
