// Putting a frame on the screen. Its pictures are matplotlib's, and its panels come as HTML.

export function fromHtml(html) {
  const template = document.createElement("template");
  template.innerHTML = html.trim();
  return template.content.firstChild;
}

/** The elements below `root` that have a data-part, by that name. */
export function partsOf(root) {
  const parts = [...root.querySelectorAll("[data-part]")];
  return Object.fromEntries(parts.map((part) => [part.dataset.part, part]));
}

/** Leaves the same text alone, or a screen reader would announce it again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A button that is really disabled loses the focus, and the next key would go to the notebook. */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

/** Paint the tiles that differ from those `already` there. */
export function paintTiles(pen, rows, already = []) {
  rows.forEach((row, down) => {
    row.forEach((tile, across) => {
      if (tile === already[down]?.[across]) return;
      const { sheet, x, y, size } = tile;
      pen.drawImage(sheet, x, y, size, size, across * size, down * size, size, size);
    });
  });
}

class Picture {
  #rows = [];

  constructor(canvas) {
    this.canvas = canvas;
  }

  show(picture) {
    const { canvas } = this;
    canvas.hidden = !picture;
    if (!picture) return;
    const { rows, alt } = picture;
    const { size } = rows[0][0];
    if (!this.#rows.length)
      [canvas.width, canvas.height] = [rows[0].length * size, rows.length * size];
    paintTiles(canvas.getContext("2d", { alpha: false }), rows, this.#rows);
    this.#rows = rows;
    canvas.setAttribute("aria-label", alt);
  }
}

const SCREEN = `
  <section class="bt-screen">
    <div class="bt-title" data-part="title"></div>
    <div class="bt-sentence" data-part="sentence" aria-live="polite" aria-atomic="true"></div>
    <div class="bt-stage">
      <div class="bt-board" data-part="board">
        <canvas class="bt-picture" data-part="picture" role="img"></canvas>
      </div>
      <div class="bt-line" data-part="stack"></div>
      <div class="bt-totals" data-part="totals"></div>
      <div class="bt-key" data-part="key"></div>
    </div>
    <canvas class="bt-tree" data-part="tree" role="img"></canvas>
    <div class="bt-side" data-part="side">
      <div class="bt-variables" data-part="variables"></div>
      <div class="bt-source" data-part="source"></div>
    </div>
    <div class="bt-notes" data-part="notes"></div>
  </section>`;
const PANELS = ["title", "stack", "totals", "key", "variables", "source", "notes"];

/** One run's sentence, pictures and panels. A comparison has two. */
export class Screen {
  #panels = {};

  constructor(parent) {
    this.root = parent.appendChild(fromHtml(SCREEN));
    this.parts = partsOf(this.root);
    this.picture = new Picture(this.parts.picture);
    this.tree = new Picture(this.parts.tree);
  }

  show({ sentence, accent, panels, pictures }, withTree = false) {
    write(this.parts.sentence, sentence);
    this.root.style.setProperty("--accent", accent);
    this.root.classList.toggle("bt-plain", !pictures.picture);
    for (const name of PANELS) {
      if (panels[name] !== this.#panels[name]) this.parts[name].innerHTML = panels[name] ?? "";
    }
    this.#panels = panels;
    this.picture.show(pictures.picture);
    this.tree.show(withTree ? pictures.tree : null);
  }
}

const SHELL = `
  <div class="bt mathjax_ignore" tabindex="0" role="group">
    <div class="bt-body">
      <div class="bt-trouble" data-part="trouble" role="status"></div>
      <div class="bt-screens" data-part="screens"></div>
    </div>
  </div>`;

/** What a player, a quiz and a grid share. Each adds `refresh()`, and `press(key, event)`. */
export class Showpiece {
  #leaving = new AbortController();

  constructor(source) {
    this.source = source;
    this.root = fromHtml(SHELL);
    this.root.classList.add(`bt-${source.setup.kind}`);
    this.root.setAttribute("aria-label", source.setup.name);
    this.shell = partsOf(this.root);
    this.root.addEventListener("keydown", (event) => this.#takeKey(event));
    // After a click, space is for the player, and not for the button that was clicked.
    this.root.addEventListener("click", ({ detail, target }) => {
      if (detail && !target.closest("select, .bt-step")) this.root.focus({ preventScroll: true });
    });
  }

  start(parent) {
    const refresh = () => {
      write(this.shell.trouble, this.source.trouble);
      this.refresh();
    };
    parent.append(this.root);
    this.source.addEventListener("change", refresh, { signal: this.#leaving.signal });
    refresh();
  }

  stop() {
    this.#leaving.abort();
  }

  /** To JupyterLab a bare key is a command: ← folds a section, and D twice deletes the cell. */
  #takeKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (event.key !== "z" || event.altKey) return;
    } else if (["Tab", "Escape"].includes(event.key) || (event.shiftKey && event.key === "Enter")) {
      return;
    }
    event.stopPropagation();
    const pressesControl =
      [" ", "Enter"].includes(event.key) && event.target.matches("button, [type=checkbox]");
    if (!pressesControl && this.press(event.key, event)) event.preventDefault();
  }
}
